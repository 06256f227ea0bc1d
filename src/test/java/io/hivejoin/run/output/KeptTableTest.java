package io.hivejoin.run.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Lists;
import com.google.common.reflect.Reflection;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.embedded.TableSwap;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.HqlStatement;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeptTableTest {
  private static final Map<String, String> WHOLE = Map.of();
  private static final Map<String, String> MONDAY = Map.of("dt", "mon day");

  private static EmbeddedHive hive;
  private static Workspace workspace;
  private static HiveSession session;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    hive = new EmbeddedHive();
    workspace = new Workspace();
    session = hive.open(Engine.Catalog.PRIVATE);
    workspace.prepare(session, hive, null);
    execute(
        "SET hive.fetch.task.conversion=more",
        "CREATE TEMPORARY TABLE fresh STORED AS ORC AS SELECT 7 AS c1, 'new' AS c2, 'two\\nlines' AS c3");
  }

  @AfterAll
  static void close() {
    session.close();
    workspace.close();
    hive.close();
  }

  @BeforeEach
  void makeDatabase() {
    execute("CREATE DATABASE kept", "USE kept");
  }

  @AfterEach
  void dropDatabase() {
    execute("USE default", "DROP DATABASE kept CASCADE");
  }

  private static void execute(String... statements) {
    Stream.of(statements).forEach(session::execute);
  }

  private static List<String> rows(String query) {
    return session.query(HqlStatement.of(query)).stream().map(String::valueOf).toList();
  }

  private static void fill(KeptTable table) {
    RowFiles rows = written("int,string", List.of("7", "new"));
    table.fill(
        "default.fresh",
        List.of("c1", "c2"),
        List.of("N", "v"),
        Optional.of(names -> rows.toOrc(names, workspace.newFolder("orc"))));
  }

  private static RowFiles written(String types, List<@Nullable String> row) {
    return new RowFiles(
        IntStream.range(0, row.size()).mapToObj(column -> "V" + column).toList(),
        Lists.transform(TypeInfoUtils.getTypeInfosFromTypeString(types), TypeInfo::getTypeName),
        Uncheck.get(() -> workspace.writeRows(List.of(row))),
        workspace.conf);
  }

  private void load(String table) throws IOException {
    Path file = Files.writeString(folder.resolve("rows"), "1\1old\n");
    execute("LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE " + table);
  }

  private static void assertRefused(Runnable call, String phrase) {
    assertThatThrownBy(call::run)
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining(phrase);
  }

  private static Path folderOf(String table) {
    return requireNonNull(Locations.local(TableInfo.of(table, session).orElseThrow().location()));
  }

  @Test
  void refusesWhatItMustNotReplace() {
    execute(
        "CREATE TABLE plain (a INT)",
        "CREATE VIEW seen AS SELECT * FROM plain",
        "CREATE EXTERNAL TABLE declared (a INT) TBLPROPERTIES ('external.table.purge' = 'true')",
        "CREATE TABLE outside (a INT) LOCATION '" + folder.resolve("outside") + "'",
        "CREATE TABLE days (a INT) PARTITIONED BY (dt STRING)",
        "ALTER TABLE days ADD PARTITION (dt = 'mon day') PARTITION (dt = 'x') LOCATION '"
            + folder.resolve("x")
            + "'");
    assertRefused(() -> new KeptTable(session, "plain", WHOLE, false), "--force");
    assertRefused(() -> new KeptTable(session, "days", MONDAY, false), "--force");
    assertRefused(() -> new KeptTable(session, "seen", WHOLE, true), "view");
    assertRefused(() -> new KeptTable(session, "declared", WHOLE, true), "external");
    assertRefused(() -> new KeptTable(session, "outside", WHOLE, true), "outside the warehouse");
    assertRefused(() -> new KeptTable(session, "days", Map.of("dt", "x"), true), "outside the");
    assertRefused(() -> new KeptTable(session, "days", WHOLE, true), "--partition dt=");
    assertRefused(() -> new KeptTable(session, "plain", MONDAY, true), "not partitioned");
    assertRefused(() -> new KeptTable(session, "none.t", WHOLE, true), "no database none");
    assertRefused(
        () -> fill(new KeptTable(session, "days", MONDAY, true)), "has the columns (a int)");

    KeptTable madeMeanwhile = new KeptTable(session, "later", WHOLE, false);
    execute("CREATE TABLE later (a INT)");
    assertRefused(() -> fill(madeMeanwhile), "--force");
  }

  @Test
  void nameIsResolvedFirstAndATemporaryTableOfThatNameStays() {
    execute("CREATE TABLE t (old DATE)");
    Path old = folderOf("t");
    KeptTable kept = new KeptTable(session, "T", WHOLE, true);
    assertThat(kept.location()).contains("file:" + old);
    execute(
        "CREATE TEMPORARY TABLE t AS SELECT NAMED_STRUCT('date', 1) AS c1, 2 AS c2", "USE default");
    kept.fill("kept.t", List.of("c1", "c2"), List.of("a b", "A B"), Optional.empty());
    assertThat(rows("SELECT c2 FROM kept.t")).containsExactly("[2]");
    execute("DROP TABLE kept.t");
    assertThat(rows("SELECT `a b`.`date`, `a b_` FROM kept.t")).containsExactly("[1, 2]");
    assertThat(rows("SHOW TABLES IN kept")).containsExactly("[t]");
    assertThat(old).doesNotExist();
  }

  @Test
  void folderThatAnotherTableReadsIsNotDeleted() throws IOException {
    execute("CREATE TABLE t (n INT, v STRING)");
    load("t");
    execute("CREATE EXTERNAL TABLE twin (n INT, v STRING) LOCATION '" + folderOf("t") + "'");
    fill(new KeptTable(session, "t", WHOLE, true));
    assertThat(rows("SELECT * FROM twin")).containsExactly("[1, old]");
    assertThat(rows("SELECT * FROM t")).containsExactly("[7, new]");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void partitionsAreAddedToANewTable(boolean ourMetastore) {
    HiveSession caller = dyingAfter(Integer.MAX_VALUE, ourMetastore);
    fill(new KeptTable(caller, "t", MONDAY, false));
    new KeptTable(caller, "t", Map.of("DT", "it's"), false)
        .fill("default.fresh", List.of("c3", "c1"), List.of("v", "n"), Optional.empty());
    assertThat(rows("SELECT * FROM t"))
        .containsExactlyInAnyOrder("[7, new, mon day]", "[7, two\nlines, it's]");
    assertThat(rows("SHOW TABLES")).containsExactly("[t]");
  }

  @Test
  void hiveReadsEachTypeOfTheFilesThatItIsGiven() {
    List<@Nullable String> row =
        Arrays.asList(
            "1582-10-10",
            "1500-03-31 02:30:00.123456789",
            "NaN",
            "-0.5",
            "1234567890123456789012.25",
            "ab",
            "two\nlines",
            "",
            null);
    execute("USE default");
    new KeptTable(session, "kept.t", WHOLE, false)
        .fill(
            written(
                "date,timestamp,double,decimal(3,1),decimal(30,2),char(4),varchar(9),string,int",
                row),
            workspace);
    assertThat(
            session.query(
                HqlStatement.of(
                    IntStream.range(0, row.size())
                        .mapToObj(column -> "CAST(v" + column + " AS STRING)")
                        .collect(joining(", ", "SELECT ", " FROM kept.t")))))
        .containsExactly(row);
  }

  @Test
  void partitionGetsTheCompressionOfItsTable() throws IOException {
    execute(
        "CREATE TABLE t (n INT, v STRING) PARTITIONED BY (dt STRING) STORED AS ORC TBLPROPERTIES ('orc.compress' = 'NONE')");
    fill(new KeptTable(session, "t", MONDAY, false));
    org.apache.hadoop.fs.Path file =
        new org.apache.hadoop.fs.Path(
            folderOf("t PARTITION (dt = 'mon day')").resolve("000000_0").toUri());
    try (Reader reader = OrcFile.createReader(file, OrcFile.readerOptions(workspace.conf))) {
      assertThat(reader.getCompressionKind()).isEqualTo(CompressionKind.NONE);
    }
  }

  @Test
  void partitionThatItsTablesFormatWouldChangeIsRefused() {
    execute("CREATE TABLE t (n INT, v STRING) PARTITIONED BY (dt STRING) STORED AS TEXTFILE");
    KeptTable kept = new KeptTable(session, "t", MONDAY, false);
    assertRefused(
        () -> kept.fill("default.fresh", List.of("c1", "c3"), List.of("n", "v"), Optional.empty()),
        "line break");
    assertThat(rows("SHOW PARTITIONS t")).isEmpty();
    assertThat(rows("SHOW TABLES")).containsExactly("[t]");
  }

  @Test
  void onlyAnEndedRunsDraftIsRemoved() {
    execute("CREATE TABLE t_hj_mine (a INT)");
    try (DraftTable live = new DraftTable(new KeptName("kept", "t"), session)) {
      live.create(List.of(new DraftTable.Column("a", "int", "a")), List.of());
      new KeptTable(session, "t", WHOLE, true);
      assertThat(rows("SHOW TABLES")).hasSize(2);
    }
    assertThat(rows("SHOW TABLES")).containsExactly("[t_hj_mine]");
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"true, false", "true, true", "false, false", "false, true"})
  void killBetweenAnyTwoStepsLeavesTheOldRowsOrTheNew(boolean ourMetastore, boolean partitioned)
      throws IOException {
    Map<String, String> partition = partitioned ? MONDAY : WHOLE;
    String suffix = partitioned ? ", mon day]" : "]";
    Set<List<String>> seen = new HashSet<>();
    boolean killed = true;
    for (int steps = 1; killed; steps++) {
      execute(
          "DROP TABLE IF EXISTS t",
          partitioned
              ? "CREATE TABLE t (n INT, v STRING) PARTITIONED BY (dt STRING) STORED AS TEXTFILE"
              : "CREATE TABLE t (other STRING, columns STRING, too INT) STORED AS TEXTFILE");
      load(partitioned ? "t PARTITION (dt = 'mon day')" : "t");
      List<String> old = rows("SELECT * FROM t");
      Path oldFolder = folderOf(partitioned ? "t PARTITION (dt = 'mon day')" : "t");
      try {
        fill(new KeptTable(dyingAfter(steps, ourMetastore), "t", partition, true));
        killed = rows("SHOW TABLES").size() > 1;
      } catch (RunFailedException e) {
        assertThat(e).hasMessageContaining("killed");
      }
      if (ourMetastore || partitioned) {
        assertThat(rows("SELECT * FROM t")).isIn(old, List.of("[7, new" + suffix));
      }
      new KeptTable(session, "t", partition, true);
      List<String> now = rows("SELECT * FROM t");
      assertThat(now).isIn(old, List.of("[7, new" + suffix));
      assertThat(rows("SHOW TABLES")).containsExactly("[t]");
      if (ourMetastore || !killed) {
        assertThat(Files.exists(oldFolder.resolve("rows"))).isEqualTo(now.equals(old));
      }
      seen.add(now);
    }
    assertThat(seen).hasSize(2);
  }

  /**
   * Returns the session as a caller has it who is killed after some statements that write.
   * Another's metastore is the same one, but does not say that it can swap tables.
   */
  private static HiveSession dyingAfter(int writes, boolean ourMetastore) {
    AtomicInteger left = new AtomicInteger(writes);
    return new HiveSession(
        Reflection.newProxy(
            Connection.class,
            (connection, method, args) -> {
              Object made = call(session.connection(), method, args);
              return made instanceof Statement real ? dying(real, left, ourMetastore) : made;
            }),
        false);
  }

  private static Statement dying(Statement real, AtomicInteger left, boolean ourMetastore) {
    return Reflection.newProxy(
        Statement.class,
        (statement, method, args) -> {
          if (method.getName().equals("execute")) {
            String text = (String) args[0];
            if (left.get() == 0) {
              throw new SQLException("killed");
            }
            if (StringUtils.startsWithAny(text, "CREATE", "ALTER", "INSERT", "DROP")) {
              left.decrementAndGet();
            }
            args[0] = ourMetastore ? text : text.replace(TableSwap.SETTING, "unset");
          }
          return call(real, method, args);
        });
  }

  private static Object call(Object real, Method method, Object[] args) throws Throwable {
    try {
      return method.invoke(real, args);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}

package io.hivejoin.hive;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import com.google.common.math.IntMath;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.QueryResult;
import io.hivejoin.junit.TestHive;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Holds typed tables to the functions and to DuckDB, for seeded random values of each type. */
@ExtendWith(HiveExtension.class)
class TypedColumnsPropertyTest {
  private static final int ROWS = 2500;

  /** A type, a source of its values, and what makes two spellings of a value equal. */
  private record Column(
      String type, String inDuckDb, Supplier<Object> value, Function<String, Object> plain) {}

  private final Random random = new Random(12);

  private final List<Column> columns =
      List.of(
          new Column(
              "BOOLEAN", "BOOLEAN", () -> pick("true", "FALSE", "True", "false"), Boolean::valueOf),
          integer("TINYINT", Byte.SIZE),
          integer("SMALLINT", Short.SIZE),
          integer("INT", Integer.SIZE),
          integer("BIGINT", Long.SIZE),
          new Column(
              "FLOAT",
              "FLOAT",
              () -> digits(1, 5) + "." + digits(1, 6) + pick("", "", "e-7"),
              Float::valueOf),
          new Column(
              "DOUBLE",
              "DOUBLE",
              () -> digits(1, 9) + "." + digits(1, 12) + pick("", "", "E+40"),
              Double::valueOf),
          decimal(4, 2),
          decimal(18, 6),
          decimal(38, 12),
          new Column("DATE", "DATE", () -> moment().toLocalDate(), LocalDate::parse),
          new Column(
              "TIMESTAMP",
              "TIMESTAMP_NS",
              () -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(moment()).replace('T', ' '),
              text -> LocalDateTime.parse(text.replace(' ', 'T'))),
          new Column("STRING", "VARCHAR", this::text, text -> text),
          new Column("VARCHAR(6)", "VARCHAR", this::text, text -> text),
          new Column("CHAR(6)", "VARCHAR", this::text, String::stripTrailing),
          new Column("BINARY", "VARCHAR", this::text, text -> text));

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String digits(int least, int most) {
    return random
        .ints(random.nextInt(least, most + 1), 0, 10)
        .mapToObj(String::valueOf)
        .collect(joining());
  }

  private Column integer(String type, int bits) {
    long least = Long.MIN_VALUE >> (Long.SIZE - bits);
    return new Column(
        type,
        type,
        () ->
            random.nextInt(20) == 0
                ? least ^ -random.nextInt(2)
                : random.nextLong() >> random.nextInt(Long.SIZE - bits, Long.SIZE),
        Long::valueOf);
  }

  private Column decimal(int precision, int scale) {
    String type = "DECIMAL(%d,%d)".formatted(precision, scale);
    return new Column(
        type,
        type,
        () -> pick("", "-") + digits(1, precision - scale) + pick("", "." + digits(1, scale)),
        text -> new BigDecimal(text).stripTrailingZeros());
  }

  private LocalDateTime moment() {
    int nanos = random.nextInt(1_000_000_000);
    return LocalDateTime.ofEpochSecond(
        random.nextLong(-6_000_000_000L, 8_000_000_000L),
        nanos - nanos % IntMath.pow(10, random.nextInt(10)),
        ZoneOffset.UTC);
  }

  private String text() {
    return pick("a", "007", "名字", "é😀", "NA", "\"a,b\"", "\"x\"\"y\"", "\" 1\"");
  }

  private String each(IntFunction<String> text) {
    return IntStream.range(0, columns.size()).mapToObj(text).collect(joining(","));
  }

  private Multiset<List<Object>> plain(List<List<String>> rows) {
    return rows.stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(
                        at ->
                            row.get(at) == null ? null : columns.get(at).plain().apply(row.get(at)))
                    .toList())
        .collect(toCollection(HashMultiset::create));
  }

  private void assertSame(QueryResult found, Multiset<List<Object>> expected) {
    assertThat(found.rows()).hasSize(ROWS);
    assertThat(Iterables.limit(Multisets.difference(plain(found.rows()), expected), 3)).isEmpty();
  }

  @Test
  void eachTypeIsReadAsTheFunctionsAndDuckDbReadIt(TestHive hive, @TempDir Path folder)
      throws IOException, SQLException {
    Path file = folder.resolve("t.csv");
    Files.writeString(
        file,
        each(at -> "c" + at)
            + "\n"
            + Stream.generate(
                    () ->
                        each(
                            at ->
                                random.nextInt(9) == 0
                                    ? ""
                                    : columns.get(at).value().get().toString()))
                .limit(ROWS)
                .collect(joining("\n")));
    Multiset<List<Object>> expected = plain(readByDuckDb(file));
    IntFunction<String> shown = at -> "c" + at;
    hive.run(
        """
        CREATE TEMPORARY EXTERNAL TABLE typed (%s) ${hivevar:hj_text} LOCATION '%s';
        CREATE TEMPORARY EXTERNAL TABLE raw ${hivevar:hj_records} LOCATION '%2$s' TBLPROPERTIES ('hivejoin.header' = 'true')"""
            .formatted(each(at -> "c" + at + " " + columns.get(at).type()), folder));

    for (int splitSize : new int[] {1 << 30, random.nextInt(9_000, 90_000)}) {
      String query = "SELECT " + each(shown) + " FROM typed";
      hive.run("SET hivejoin.split.size=" + splitSize);
      assertSame(
          hive.run("SET hive.vectorized.execution.enabled=true;" + query).assertVectorized(),
          expected);
      assertSame(hive.run("SET hive.vectorized.execution.enabled=false;" + query), expected);
    }
    String cast =
        each(
            at ->
                "CAST(hj_field(record, layout, %d) AS %s) AS c%d"
                    .formatted(at + 1, columns.get(at).type(), at));
    assertSame(
        hive.run("SELECT " + each(shown) + " FROM (SELECT " + cast + " FROM raw) cast_fields"),
        expected);
  }

  private List<List<String>> readByDuckDb(Path file) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement();
        ResultSet found =
            statement.executeQuery(
                "SELECT CAST(COLUMNS(*) AS VARCHAR) FROM read_csv('%s', header = true, columns = {%s})"
                    .formatted(
                        file,
                        each(at -> "'c%d': '%s'".formatted(at, columns.get(at).inDuckDb()))))) {
      while (found.next()) {
        rows.add(HiveSession.valuesOf(found));
      }
    }
    return rows;
  }
}

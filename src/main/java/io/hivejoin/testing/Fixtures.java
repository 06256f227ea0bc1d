package io.hivejoin.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.TableName;
import io.hivejoin.text.Excerpt;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.common.FileUtils;
import org.jspecify.annotations.Nullable;

/** Puts a test's rows into the table of a name, which it makes if there is none. */
final class Fixtures {
  private static final List<String> SKIPPED_LINES =
      List.of("skip.header.line.count", "skip.footer.line.count");

  private final HiveSession session;
  private final Workspace workspace;
  private final Isolation isolation;

  Fixtures(Isolation isolation) {
    this.session = isolation.session;
    this.workspace = isolation.workspace;
    this.isolation = isolation;
  }

  /** Takes {@code table} or {@code database.table}. */
  static TableName nameOf(String typed) {
    String name = StringUtils.remove(typed, '`').toLowerCase(Locale.ROOT);
    int dot = name.indexOf('.');
    return new TableName(name.substring(0, Math.max(0, dot)), name.substring(dot + 1));
  }

  void fill(TableName table, TextTable given) {
    Optional<TableInfo> found = TableInfo.of(table.hql(), session);
    if (found.isEmpty()) {
      create(table, given);
      return;
    }
    TableInfo info = found.get();
    if (info.isView()) {
      throw new WrongCallException(table + " is a view; give rows to the tables that it reads");
    }
    isolation.requireMade(table, info, "a fixture would change");
    Map<String, String> columns = new LinkedHashMap<>(info.columns());
    columns.putAll(info.partitionColumns());
    requireColumns(table, given, columns, info);
    requireValues(table, given, given.names().stream().map(columns::get).toList());
    leaveUsersFolders(table, info);
    readAllLines(table, info);
    insert(table, given, columns, info.isPartitioned());
  }

  /** A table over the written rows needs no query, but cannot hold complex types. */
  private void create(TableName table, TextTable given) {
    requireValues(table, given, given.types());
    if (!table.database().isEmpty()) {
      session.execute("CREATE DATABASE IF NOT EXISTS " + TableName.quoted(table.database()));
    }
    String start =
        "CREATE EXTERNAL TABLE "
            + table.hql()
            + Streams.zip(
                    given.names().stream(),
                    given.types().stream(),
                    (name, type) -> Hql.name(name) + " " + type)
                .collect(joining(", ", " (", ") "));
    if (given.types().stream().anyMatch(Values::isComplex)) {
      session.execute(start + "STORED AS ORC LOCATION " + newFolder());
      fill(table, given);
    } else {
      session.execute(
          start
              + "${hivevar:hj_rows} LOCATION "
              + Hql.literal(Uncheck.get(() -> workspace.writeRows(given.rows)).toString()));
    }
  }

  private static void requireColumns(
      TableName table, TextTable given, Map<String, String> columns, TableInfo info) {
    List<String> names = given.names();
    for (String name : names) {
      if (!columns.containsKey(name)) {
        throw new BadInputException(
            "%s has no column %s; it has %s"
                .formatted(table, Excerpt.of(name), String.join(", ", columns.keySet())));
      }
      if (names.indexOf(name) != names.lastIndexOf(name)) {
        throw new BadInputException("the fixture of " + table + " names " + name + " twice");
      }
    }
    if (!given.rows.isEmpty() && !names.containsAll(info.partitionColumns().keySet())) {
      throw new BadInputException(
          "the fixture of %s needs its partition columns too: %s"
              .formatted(table, String.join(", ", info.partitionColumns().keySet())));
    }
  }

  private static void requireValues(TableName table, TextTable given, List<String> types) {
    for (List<@Nullable String> row : given.rows) {
      for (int column = 0; column < types.size(); column++) {
        String text = row.get(column);
        if (text != null && !Values.fits(text, types.get(column))) {
          throw new BadInputException(
              "the fixture of %s has '%s' for %s, which is %s; NULL is an empty field, and a complex value is JSON"
                  .formatted(
                      table, Excerpt.of(text), given.names().get(column), types.get(column)));
        }
      }
    }
  }

  /** A team's definitions name its real folders. A fixture must neither read nor write those. */
  private void leaveUsersFolders(TableName table, TableInfo info) {
    // Hive keeps a transactional table in the warehouse.
    if (Boolean.parseBoolean(info.properties().get("transactional"))) {
      return;
    }
    moveIfTheirs(table.hql(), info);
    if (info.isPartitioned()) {
      for (String name : session.column(HqlStatement.of("SHOW PARTITIONS " + table.hql()))) {
        String partition = table.hql() + " PARTITION " + specOf(name);
        TableInfo.of(partition, session).ifPresent(found -> moveIfTheirs(partition, found));
      }
    }
  }

  private static String specOf(String partitionName) {
    return Stream.of(StringUtils.split(partitionName, '/'))
        .map(
            part ->
                TableName.quoted(StringUtils.substringBefore(part, "="))
                    + " = "
                    + Hql.literal(
                        FileUtils.unescapePathName(StringUtils.substringAfter(part, "="))))
        .collect(joining(", ", "(", ")"));
  }

  private void moveIfTheirs(String tableOrPartition, TableInfo info) {
    if (!isolation.isOurs(info.location())) {
      session.execute("ALTER TABLE " + tableOrPartition + " SET LOCATION " + newFolder());
    }
  }

  private String newFolder() {
    return Hql.literal(workspace.newFolder("table").toString());
  }

  /** Hive writes no header, and would then skip the fixture's first row for one. */
  private void readAllLines(TableName table, TableInfo info) {
    for (String property : SKIPPED_LINES) {
      if (!info.properties().getOrDefault(property, "0").equals("0")) {
        session.execute(
            "ALTER TABLE " + table.hql() + " SET TBLPROPERTIES ('" + property + "' = '0')");
      }
    }
  }

  private void insert(
      TableName table, TextTable given, Map<String, String> columns, boolean partitioned) {
    if (given.rows.isEmpty()) {
      return;
    }
    String staged = workspace.newTable("fixture");
    List<String> names = given.names();
    List<String> texts =
        IntStream.range(0, names.size()).mapToObj(c -> "c" + c + " STRING").toList();
    Uncheck.run(() -> workspace.createTable(session, staged, texts, given.rows));
    String values =
        columns.entrySet().stream()
            .map(column -> valueOf(names.indexOf(column.getKey()), column.getValue()))
            .collect(joining(", "));
    session.under(
        partitioned
            ? Map.of(
                "hive.exec.dynamic.partition", "true",
                "hive.exec.dynamic.partition.mode", "nonstrict")
            : Map.of(),
        () -> {
          session.execute("INSERT INTO " + table.hql() + " SELECT " + values + " FROM " + staged);
          return true;
        });
    session.execute("DROP TABLE " + staged);
  }

  /** Takes -1 for a column that the fixture lacks. */
  private static String valueOf(int place, String type) {
    String text = place < 0 ? "CAST(NULL AS STRING)" : "c" + place;
    return Values.isComplex(type)
        ? "json_read(" + text + ", " + Hql.literal(type) + ")"
        : "CAST(" + text + " AS " + type + ")";
  }
}

package io.hivejoin.run.input;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Column;
import io.hivejoin.script.query.Names;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What Hive says of the tables of one statement, each asked for once. */
public final class KnownTables implements Names.Catalog {
  private final HiveSession session;
  private final Map<TableName, Optional<TableInfo>> described = new HashMap<>();
  private final Map<TableName, ParsedStatement> views = new HashMap<>();

  public KnownTables(HiveSession session) {
    this.session = session;
  }

  public Optional<TableInfo> info(TableName table) {
    return described.computeIfAbsent(table, name -> TableInfo.of(name.hql(), session));
  }

  @Override
  public Optional<List<Column.Origin>> columnsOf(TableName table) {
    return info(table).map(info -> originsOf(table, info.columns(), info.partitionColumns()));
  }

  /** Takes the names and types of a table's columns. */
  public static List<Column.Origin> originsOf(
      TableName table, Map<String, String> columns, Map<String, String> partitionColumns) {
    return Stream.concat(columns.entrySet().stream(), partitionColumns.entrySet().stream())
        .map(
            column ->
                new Column.Origin(
                    table,
                    column.getKey(),
                    column.getValue(),
                    partitionColumns.containsKey(column.getKey())))
        .toList();
  }

  /** Returns the statement that made a view; nothing for a table. */
  public Optional<ParsedStatement> view(TableName table) {
    return info(table)
        .filter(TableInfo::isView)
        .map(
            info ->
                views.computeIfAbsent(
                    table,
                    name ->
                        ParsedStatement.of(
                            String.join(
                                "\n",
                                session.column(
                                    HqlStatement.of("SHOW CREATE TABLE " + name.hql()))))));
  }

  /** Returns the given tables and views, and all that those views read. */
  public List<TableName> withAllBelow(List<TableName> tables) {
    return tables.stream()
        .flatMap(
            table ->
                Stream.concat(
                    Stream.of(table),
                    view(table).stream().flatMap(view -> withAllBelow(view.reads()).stream())))
        .distinct()
        .toList();
  }

  /** Returns the tables with files that reading some tables and views reads. */
  public Map<TableName, TableInfo> stored(List<TableName> tables) {
    Map<TableName, TableInfo> stored = new LinkedHashMap<>();
    for (TableName table : withAllBelow(tables)) {
      info(table).filter(info -> !info.isView()).ifPresent(info -> stored.put(table, info));
    }
    return stored;
  }
}

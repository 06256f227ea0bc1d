package io.hivejoin.run.input;

import io.hivejoin.engine.Denials;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Column;
import io.hivejoin.script.query.Names;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What Hive says of the tables of one statement, each asked for once. */
public final class KnownTables implements Names.Catalog {
  private static final String[] QUERY_LABELS = {"Expanded Query:", "View Expanded Text:"};

  private final HiveSession session;
  private final Map<TableName, Optional<TableInfo>> described = new HashMap<>();
  private final Set<TableName> hidden = new HashSet<>();
  private final Map<TableName, ParsedStatement> views = new HashMap<>();

  public KnownTables(HiveSession session) {
    this.session = session;
  }

  public Optional<TableInfo> info(TableName table) {
    return described.computeIfAbsent(table, this::describe);
  }

  /** A user may read a view, or insert into a table, without the right to look at the table. */
  private Optional<TableInfo> describe(TableName table) {
    try {
      return TableInfo.of(table.hql(), session);
    } catch (RunFailedException failure) {
      if (!Denials.isOne(failure)) {
        throw failure;
      }
      hidden.add(table);
      return Optional.empty();
    }
  }

  /** Returns whether a table is there, but its user may not look at it. */
  public boolean isHidden(TableName table) {
    return info(table).isEmpty() && hidden.contains(table);
  }

  /** Has all be asked for again, since a table has changed. */
  public void forget() {
    described.clear();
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
                    table, name -> ParsedStatement.of(String.join("\n", linesOf(name)))));
  }

  /** SHOW CREATE TABLE keeps the text as it is, but takes the right to grant SELECT. */
  private List<String> linesOf(TableName view) {
    try {
      return session.column(HqlStatement.of("SHOW CREATE TABLE " + view.hql()));
    } catch (RunFailedException failure) {
      if (!Denials.isOne(failure)) {
        throw failure;
      }
      return session.query(HqlStatement.of("DESCRIBE FORMATTED " + view.hql())).stream()
          .dropWhile(row -> !StringUtils.startsWithAny(row.get(0), QUERY_LABELS))
          .takeWhile(
              row ->
                  StringUtils.isBlank(row.get(0))
                      || StringUtils.startsWithAny(row.get(0), QUERY_LABELS))
          .map(row -> StringUtils.join(row.subList(1, row.size()), ' '))
          .toList();
    }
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

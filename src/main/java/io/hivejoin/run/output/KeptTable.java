package io.hivejoin.run.output;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.Hql;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/**
 * The Hive table, or the partition of one, that keeps a result. It appears whole or not at all: the
 * rows go into a {@link DraftTable}, which then takes its place.
 */
public final class KeptTable {
  private final HiveSession session;
  private final KeptName name;
  private final Map<String, String> partition = new LinkedHashMap<>();
  private final boolean force;
  private final Optional<String> location;

  /** What stands at the name now. */
  private record Existing(Optional<TableInfo> table, Optional<TableInfo> replaced) {}

  /**
   * Resolves the name in the session's current database, and refuses what could not be replaced.
   * The partition's columns come in their order, and are none for a whole table.
   */
  public KeptTable(
      HiveSession session, String typedName, Map<String, String> partition, boolean force) {
    this.session = session;
    this.name = KeptName.resolve(typedName, session);
    this.force = force;
    partition.forEach(this::addPartitionColumn);
    HidingTable aside = HidingTable.setAside(name, session);
    try (aside) {
      DraftTable.removeAbandoned(name, session);
      location = examine().replaced().map(TableInfo::location);
    }
  }

  private void addPartitionColumn(String column, String value) {
    if (column.isEmpty() || value.isEmpty()) {
      throw new WrongCallException("--partition takes a column and a value, as in dt=2024-03-01");
    }
    if (partition.put(columnName(column), value) != null) {
      throw new WrongCallException("--partition names " + column + " twice");
    }
  }

  /** Returns the folder whose files would be replaced, if there is one. */
  public Optional<String> location() {
    return location;
  }

  /** Publishes the rows of a result. */
  public void fill(RowFiles rows, Workspace workspace) {
    RowFiles.Table source = rows.asTable(workspace.newTable("kept"), session);
    Optional<DraftTable.OrcSource> files =
        rows.isAlsoInOrc() || rows.count() == 0
            ? Optional.empty()
            : Optional.of(names -> rows.toOrc(names, workspace.newFolder("orc")));
    fill(source.name(), source.columns(), rows.columns(), files);
  }

  /**
   * Publishes all rows of a table, with its columns under the given titles. The table and its
   * columns are named as in HiveQL.
   */
  void fill(
      String sourceTable,
      List<String> sourceColumns,
      List<String> titles,
      Optional<DraftTable.OrcSource> files) {
    TableInfo source = TableInfo.of(sourceTable, session).orElseThrow();
    List<DraftTable.Column> columns = columnsOf(source, sourceColumns, titles);
    try (HidingTable aside = HidingTable.setAside(name, session);
        DraftTable draft = new DraftTable(name, session)) {
      // The script may have made or changed the table.
      Existing existing = examine();
      String rows = aside.is(source) ? aside.alias() : sourceTable;
      if (partition.isEmpty() || existing.table().isEmpty()) {
        draft.create(columns, partition.keySet());
        draft.fill(rows, columns, partitionClause(), files);
        draft.publishAsTable(existing.table().isPresent());
      } else {
        TableInfo table = existing.table().get();
        List<DraftTable.Column> ordered = inOrderOf(table, columns);
        new DraftPartition(draft, name, partitionClause(), session)
            .publish(
                rows,
                ordered,
                table,
                existing.replaced(),
                files.filter(unused -> ordered.equals(columns)));
      }
    }
  }

  private List<DraftTable.Column> columnsOf(
      TableInfo source, List<String> sourceColumns, List<String> titles) {
    List<DraftTable.Column> columns = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (int place = 0; place < titles.size(); place++) {
      String title = columnName(titles.get(place));
      if (partition.containsKey(title)) {
        throw new WrongCallException(
            "the result has a column " + title + ", which --partition also gives; leave it out");
      }
      while (!taken.add(title) || partition.containsKey(title)) {
        title += "_";
      }
      String column = sourceColumns.get(place);
      String type =
          requireNonNull(source.columns().get(columnName(StringUtils.unwrap(column, '`'))));
      // A column of nothing but the literal NULL has a type that no table can have.
      columns.add(new DraftTable.Column(title, type.equals("void") ? "string" : type, column));
    }
    return columns;
  }

  private static String columnName(String title) {
    return StringUtils.unwrap(Hql.name(title.strip()), '`').toLowerCase(Locale.ROOT);
  }

  private List<DraftTable.Column> inOrderOf(TableInfo table, List<DraftTable.Column> columns) {
    Map<String, String> types = new LinkedHashMap<>();
    columns.forEach(column -> types.put(column.name(), column.type()));
    if (!types.equals(table.columns())) {
      throw refusal(
          "has the columns ("
              + listed(table.columns())
              + "), but the result has ("
              + listed(types)
              + "); make them the same with CAST and AS");
    }
    List<String> order = List.copyOf(table.columns().keySet());
    return columns.stream().sorted(Comparator.comparing(c -> order.indexOf(c.name()))).toList();
  }

  private static String listed(Map<String, String> columns) {
    return Joiner.on(", ").withKeyValueSeparator(" ").join(columns);
  }

  private String partitionClause() {
    return partition.isEmpty()
        ? ""
        : partition.entrySet().stream()
            .map(part -> Hql.name(part.getKey()) + " = " + Hql.literal(part.getValue()))
            .collect(joining(", ", " PARTITION (", ")"));
  }

  private Existing examine() {
    name.requireDatabase(session);
    Optional<TableInfo> table = TableInfo.of(name.quoted(), session);
    table.ifPresent(this::requireReplaceable);
    Optional<TableInfo> replaced =
        table.isEmpty() || partition.isEmpty()
            ? table
            : TableInfo.of(name.quoted() + partitionClause(), session);
    replaced.ifPresent(this::requireInWarehouse);
    if (replaced.isPresent() && !force) {
      String part =
          partition.isEmpty()
              ? ""
              : "the partition "
                  + Joiner.on('/').withKeyValueSeparator("=").join(partition)
                  + " of ";
      throw new WrongCallException(part + "the table " + name + " exists; replace it with --force");
    }
    return new Existing(table, replaced);
  }

  private void requireReplaceable(TableInfo table) {
    if (table.details().getOrDefault("Table Type", "").endsWith("_VIEW")) {
      throw refusal("is a view; name a table");
    }
    if (!table.ownsItsFiles() || isDeclaredExternal(table)) {
      throw refusal("is an external table, whose files hivejoin never replaces; name another");
    }
    Set<String> columns = table.partitionColumns().keySet();
    if (!columns.equals(partition.keySet())) {
      throw refusal(
          columns.isEmpty()
              ? "is not partitioned; leave out --partition, or name another table"
              : columns.stream()
                  .map(column -> "--partition " + column + "=VALUE")
                  .collect(joining(" ", "is partitioned; name one partition with ", "")));
    }
    requireInWarehouse(table);
  }

  /** Hive 4 stores a plain CREATE TABLE as external too, and notes that it did. */
  private static boolean isDeclaredExternal(TableInfo table) {
    return Boolean.parseBoolean(table.properties().get("EXTERNAL"))
        && !Boolean.parseBoolean(table.properties().get("TRANSLATED_TO_EXTERNAL"));
  }

  private void requireInWarehouse(TableInfo stored) {
    boolean inside =
        !stored.location().isEmpty()
            && Stream.of("hive.metastore.warehouse.dir", "hive.metastore.warehouse.external.dir")
                .map(session::setting)
                .filter(root -> !root.isEmpty())
                .anyMatch(root -> Locations.isBelow(new Path(stored.location()), new Path(root)));
    if (!inside) {
      throw refusal(
          "has its files in "
              + stored.location()
              + ", outside the warehouse, where hivejoin never replaces any; name another table");
    }
  }

  private WrongCallException refusal(String reason) {
    return new WrongCallException("--into: " + name + " " + reason);
  }
}

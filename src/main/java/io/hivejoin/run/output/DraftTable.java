package io.hivejoin.run.output;

import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.embedded.TableSwap;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.Hql;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/**
 * The table that holds a result's rows until they are published. After that, a table of the same
 * name with {@code _old} holds the rows that were replaced. Both are dropped on closing or, after a
 * kill, by a later run.
 */
final class DraftTable implements AutoCloseable {
  private static final String INFIX = "_hj_";

  /** A column of the result, and the expression that gives it. */
  record Column(String name, String type, String source) {
    /** Hive prints a struct's fields without the quotes that it needs to read them. */
    String definition() {
      return Hql.name(name) + " " + type.replaceAll("([^<>,:]+):", "`$1`:");
    }
  }

  /** Writes the rows as ORC files with the given columns, and returns their scratch folder. */
  interface OrcSource {
    Path write(List<String> names);
  }

  final KeptName name;
  private final KeptName target;
  private final HiveSession session;
  private final DraftMark mark;

  DraftTable(KeptName target, HiveSession session) {
    this.target = target;
    this.session = session;
    name = target.withSuffix(INFIX + Long.toUnsignedString(new SecureRandom().nextLong(), 36));
    mark = new DraftMark(name);
  }

  void create(List<Column> columns, Collection<String> partitionColumns) {
    session.execute(
        "CREATE TABLE "
            + name.quoted()
            + columns.stream().map(Column::definition).collect(joining(", ", " (", ")"))
            + (partitionColumns.isEmpty()
                ? ""
                : partitionColumns.stream()
                    .map(column -> Hql.name(column) + " STRING")
                    .collect(joining(", ", " PARTITIONED BY (", ")")))
            + " STORED AS ORC TBLPROPERTIES ("
            + mark.properties()
            + ")");
  }

  /** LIKE leaves out the target's properties, of which the given ones are wanted. */
  void createLikeTarget(Map<String, String> properties) {
    session.execute(
        "CREATE TABLE %s LIKE %s TBLPROPERTIES (%s)"
            .formatted(
                name.quoted(),
                target.quoted(),
                Stream.concat(
                        Stream.of(mark.properties()),
                        properties.entrySet().stream()
                            .map(
                                property ->
                                    Hql.literal(property.getKey())
                                        + " = "
                                        + Hql.literal(property.getValue())))
                    .collect(joining(", "))));
  }

  /**
   * Our own Hive gets files where they are offered, since its tasks write ORC a row at a time. The
   * tasks of a cluster are many, and near the data.
   */
  void fill(
      String source, List<Column> columns, String partitionClause, Optional<OrcSource> files) {
    if (files.isPresent() && canSwap()) {
      Path folder = files.get().write(columns.stream().map(Column::name).toList());
      session.execute(
          "LOAD DATA LOCAL INPATH %s INTO TABLE %s%s"
              .formatted(Hql.literal(folder.toString()), name.quoted(), partitionClause));
    } else {
      session.execute(insertion(name, partitionClause, source, columns));
    }
  }

  static String insertion(
      KeptName table, String partitionClause, String source, List<Column> columns) {
    return "INSERT OVERWRITE TABLE %s%s SELECT %s FROM %s"
        .formatted(
            table.quoted(),
            partitionClause,
            columns.stream().map(Column::source).collect(joining(", ")),
            source);
  }

  /** Returns whether the metastore is ours, which publishes a draft in one transaction. */
  boolean canSwap() {
    return session.setting(TableSwap.SETTING).contains(TableSwap.class.getName());
  }

  void swap(String property) {
    session.execute(
        "ALTER TABLE %s SET TBLPROPERTIES ('%s' = %s)"
            .formatted(name.quoted(), property, Hql.literal(target.table())));
    if (TableInfo.of(name.quoted(), session).isPresent()) {
      throw new RunFailedException("the metastore did not put the new rows into " + target);
    }
  }

  void publishAsTable(boolean replaces) {
    if (canSwap()) {
      swap(replaces ? TableSwap.REPLACES_TABLE : TableSwap.BECOMES_TABLE);
      return;
    }
    // Between the two renames there is no such table. Closing, or a later run, brings it back.
    if (replaces) {
      setProperties(target, mark.properties());
      target.renameTo(old(name), session);
    }
    name.renameTo(target, session);
    session.execute(
        "ALTER TABLE %s UNSET TBLPROPERTIES (%s)".formatted(target.quoted(), DraftMark.KEYS));
  }

  /** Lets go of the draft's folder, which dropping the draft then leaves alone. */
  void disownFolder() {
    setProperties(name, "'external.table.purge' = 'FALSE'");
  }

  /** Returns whether an earlier draft for the same table made this folder. */
  boolean isFolderOfADraft(String folder) {
    return new Path(folder).getName().startsWith(target.table() + INFIX);
  }

  /** Has the folder of rows that were replaced deleted with the draft. */
  void adoptReplaced(String folder) {
    session.execute("DROP TABLE " + name.quoted());
    session.execute(
        "CREATE EXTERNAL TABLE %s (replaced STRING) LOCATION %s TBLPROPERTIES ('external.table.purge' = 'TRUE', %s)"
            .formatted(old(name).quoted(), Hql.literal(folder), mark.properties()));
  }

  private void setProperties(KeptName table, String properties) {
    session.execute("ALTER TABLE %s SET TBLPROPERTIES (%s)".formatted(table.quoted(), properties));
  }

  private static KeptName old(KeptName draft) {
    return draft.withSuffix(TableSwap.OLD);
  }

  /** Removes what killed runs left on their way to this table. */
  static void removeAbandoned(KeptName target, HiveSession session) {
    target.neighbours(session).stream()
        .filter(table -> table.startsWith(target.table() + INFIX))
        .map(table -> new KeptName(target.database(), StringUtils.removeEnd(table, TableSwap.OLD)))
        .distinct()
        .forEach(draft -> remove(draft, target, session));
  }

  private static void remove(KeptName draft, KeptName target, HiveSession session) {
    Optional<TableInfo> fresh = TableInfo.of(draft.quoted(), session);
    Optional<TableInfo> old = TableInfo.of(old(draft).quoted(), session);
    if (!Stream.concat(fresh.stream(), old.stream())
        .allMatch(table -> DraftMark.isAbandoned(table, draft))) {
      return;
    }
    if (fresh.isPresent() && old.isPresent()) {
      // The old rows were never replaced. If another table has their name by now, they stay here.
      if (TableInfo.of(target.quoted(), session).isPresent()) {
        return;
      }
      old(draft).renameTo(target, session);
    } else if (old.isPresent()) {
      session.execute("DROP TABLE " + old(draft).quoted());
    }
    if (fresh.isPresent()) {
      session.execute("DROP TABLE " + draft.quoted());
    }
  }

  @Override
  public void close() {
    mark.release();
    try {
      remove(name, target, session);
    } catch (RunFailedException lostOrCancelled) {
      // The next run into this table tries again.
    }
  }
}

package io.hivejoin.testing;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Knows what one test has made, and removes it. Files at a test's own LOCATION stay. */
abstract class Isolation {
  private static final List<String> WAREHOUSES =
      List.of("hive.metastore.warehouse.dir", "hive.metastore.warehouse.external.dir");

  final HiveSession session;
  final Workspace workspace;
  final List<Path> warehouses;
  private final Set<TableName> temporaryTables = new LinkedHashSet<>();

  Isolation(HiveSession session, Workspace workspace) {
    this.session = session;
    this.workspace = workspace;
    warehouses =
        WAREHOUSES.stream()
            .map(session::setting)
            .filter(folder -> !folder.isEmpty())
            .map(Path::new)
            .toList();
  }

  /** Takes a table with its database. */
  abstract boolean madeTable(TableName table);

  /** Returns what the test has made and not dropped. */
  abstract Inventory leftovers();

  /** Returns the folders that Hive has made for the test's tables. */
  abstract List<Path> madeFolders();

  /** Returns whether the files at a location go when the test ends. */
  boolean isOurs(String location) {
    return session.ownership().isOurs(location);
  }

  /** Sees a statement before it is sent, and returns what to do if it succeeds. */
  Runnable observe(HqlStatement statement) {
    if (statement.startsWith("ALTER", "LOAD")) {
      keepUsersFiles(statement, statement.parse());
    }
    // An account's own tables are dropped at once.
    return () ->
        temporaryTableOf(statement)
            .filter(table -> !table.name().name().startsWith("hj_") || table.location().isPresent())
            .ifPresent(table -> temporaryTables.add(table.name()));
  }

  /** What a statement moves into the test's tables would go with them. */
  private void keepUsersFiles(HqlStatement statement, ParsedStatement parsed) {
    if (parsed.movesLoadedFiles() && !isOurs(parsed.loaded().orElseThrow().value())) {
      throw new WrongCallException(
          statement.where()
              + "this would move files into a table that is deleted when the test ends; copy them with LOAD DATA LOCAL");
    }
    Optional<TableName> source =
        parsed.newName().map(name -> parsed.changes().get(0)).or(parsed::exchangedFrom);
    source.ifPresent(
        table ->
            TableInfo.of(table.hql(), session)
                .ifPresent(
                    info -> {
                      requireMade(table, info, statement.where() + "this would move");
                      if (!info.isView() && !isOurs(info.location())) {
                        session.ownership().pin(table, info);
                      }
                    }));
  }

  /** Takes the start of the message. */
  final void requireMade(TableName table, TableInfo info, String change) {
    if (!madeTable(table.in(info.database())) && !session.isTemporary(table)) {
      throw new WrongCallException(
          change
              + " "
              + table
              + ", which this test did not make; create the table in the test, in a database of its own if need be");
    }
  }

  static Optional<TableDefinition> temporaryTableOf(HqlStatement statement) {
    return Optional.of(statement)
        .filter(create -> create.startsWith("CREATE") && create.names().contains("temporary"))
        .flatMap(create -> create.parse().definition())
        .filter(TableDefinition::isTemporary);
  }

  final void cleanUp() {
    session.observe(statement -> () -> {});
    if (!temporaryTables.isEmpty()) {
      dropTemporaryTables();
    }
    Inventory left = leftovers();
    dropTables(left.tables());
    left.functions().forEach(name -> session.execute("DROP FUNCTION IF EXISTS " + name));
    left.databases().forEach(this::dropDatabase);
    for (Path folder : madeFolders()) {
      Uncheck.run(() -> workspace.files(folder).delete(folder, true));
    }
  }

  /** Returns the databases in which the test may have made a table. */
  abstract Predicate<String> visited();

  /** They may hide other tables, and closing the session would delete their LOCATION. */
  private void dropTemporaryTables() {
    Inventory.of(session, visited()).tables().stream()
        .filter(
            table ->
                temporaryTables.stream().anyMatch(made -> table.equals(made.in(table.database()))))
        .filter(session::isTemporary)
        .forEach(session.ownership()::drop);
  }

  /** A table cannot go before a materialized view that reads it. */
  private void dropTables(Set<TableName> tables) {
    List<TableName> refused = new ArrayList<>();
    for (TableName table : tables) {
      try {
        session.ownership().drop(table);
      } catch (RunFailedException stillUsed) {
        refused.add(table);
      }
    }
    refused.forEach(session.ownership()::drop);
  }

  /** Hive deletes a database's folders with it, wherever they are. */
  private void dropDatabase(String database) {
    String name = TableName.quoted(database);
    if (!session.column(HqlStatement.of("SHOW TABLES IN " + name)).isEmpty()) {
      // Somebody else has put a table there.
      return;
    }
    List<@Nullable String> described =
        session.query(HqlStatement.of("DESCRIBE DATABASE " + name)).get(0);
    List<String> kinds = List.of("LOCATION", "MANAGEDLOCATION");
    for (String kind : kinds) {
      String folder = StringUtils.defaultString(described.get(2 + kinds.indexOf(kind)));
      if (!folder.isEmpty() && !isOurs(folder) && !isUsual(new Path(folder), database)) {
        session.execute(
            "ALTER DATABASE %s SET %s %s"
                .formatted(name, kind, Hql.literal(workspace.newFolder("database").toString())));
      }
    }
    session.execute("DROP DATABASE " + name);
  }

  private boolean isUsual(Path folder, String database) {
    return warehouses.stream()
        .map(warehouse -> new Path(warehouse, database + ".db"))
        .anyMatch(usual -> usual.toUri().getPath().equals(folder.toUri().getPath()));
  }
}

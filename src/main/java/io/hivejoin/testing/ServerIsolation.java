package io.hivejoin.testing;

import com.google.common.collect.Sets;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/**
 * Others use a server too. So a test starts in a database of its own, and has made only what
 * appeared during one of its statements, under a name in that statement.
 */
final class ServerIsolation extends Isolation {
  private final String home = "hivejoin_test_" + UUID.randomUUID().toString().replace("-", "");
  private final Set<String> named = new HashSet<>(Set.of(home));
  private final Inventory made = Inventory.empty();
  private final List<Path> folders = new ArrayList<>();

  ServerIsolation(HiveSession session, Workspace workspace) {
    super(session, workspace);
    session.execute("CREATE DATABASE " + home);
    made.databases().add(home);
    session.execute("USE " + home);
  }

  @Override
  Runnable observe(HqlStatement statement) {
    Runnable ofAnyTest = super.observe(statement);
    if (statement.startsWith("USE", "CREATE", "ALTER", "IMPORT")) {
      named.addAll(statement.names());
    }
    if (!statement.startsWith("CREATE", "ALTER", "IMPORT")) {
      return ofAnyTest;
    }
    ParsedStatement parsed = statement.parse();
    if (parsed.definesForTheSession() || temporaryTableOf(statement).isPresent()) {
      return ofAnyTest;
    }
    // Hive may move the folder along.
    boolean renamesOurFolder =
        parsed
            .newName()
            .flatMap(name -> TableInfo.of(parsed.changes().get(0).hql(), session))
            .filter(info -> !info.isView() && isOurs(info.location()))
            .isPresent();
    Optional<TableDefinition> placedByHive =
        parsed.definition().filter(table -> table.location().isEmpty());
    Inventory before = Inventory.of(session, visited());
    return () -> {
      Inventory fresh =
          Inventory.of(session, visited())
              .without(before)
              .named(name -> StringUtils.containsIgnoreCase(statement.text(), name));
      made.addAll(fresh);
      if (renamesOurFolder || placedByHive.isPresent()) {
        boolean isNew = renamesOurFolder || placedByHive.get().query().isPresent();
        fresh.tables().forEach(table -> noteFolder(table, isNew));
      }
    };
  }

  /** A new table may stand over old files, but Hive refuses that for the result of a query. */
  private void noteFolder(TableName table, boolean isNew) {
    String location = TableInfo.of(table.hql(), session).map(TableInfo::location).orElse("");
    if (!location.isEmpty() && (isNew || isEmpty(new Path(location)))) {
      folders.add(new Path(location));
    }
  }

  private boolean isEmpty(Path folder) {
    try {
      return workspace.files(folder).listStatus(folder).length == 0;
    } catch (IOException notOursToSee) {
      return false;
    }
  }

  @Override
  boolean isOurs(String location) {
    return super.isOurs(location)
        || folders.stream().anyMatch(folder -> Locations.isAtOrBelow(new Path(location), folder));
  }

  @Override
  boolean madeTable(TableName table) {
    return table.database().equals(home) || made.tables().contains(table);
  }

  @Override
  Predicate<String> visited() {
    return named::contains;
  }

  @Override
  Inventory leftovers() {
    session.execute("USE default");
    Inventory now = Inventory.of(session, visited());
    return new Inventory(
        Sets.intersection(now.databases(), made.databases()),
        Sets.filter(now.tables(), this::madeTable),
        Sets.intersection(now.functions(), made.functions()));
  }

  @Override
  List<Path> madeFolders() {
    return folders;
  }
}

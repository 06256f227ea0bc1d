package io.hivejoin.engine;

import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;

/** What a session has changed on a borrowed connection, and must undo before it gives that back. */
final class Loan {
  private final Set<TableName> temporaryTables = new LinkedHashSet<>();
  private final Map<String, String> earlierSettings = new LinkedHashMap<>();

  /** Runs a statement, and notes what it has changed. */
  void note(HqlStatement statement, HiveSession session, Runnable execution) {
    Map<String, String> earlier =
        statement
            .setting()
            .map(HqlStatement.Setting::name)
            .filter(name -> !name.contains(":") && !earlierSettings.containsKey(name))
            .map(name -> Map.of(name, session.setting(name)))
            .orElse(Map.of());
    execution.run();
    // A setting that was refused would be refused again, and stop the restoring of the others.
    earlierSettings.putAll(earlier);
    if (statement.startsWith("CREATE")) {
      statement
          .parse()
          .definition()
          .filter(TableDefinition::isTemporary)
          .ifPresent(table -> remember(table.name(), session));
    }
  }

  /** Keeps the table's database too, as a USE may follow. */
  private void remember(TableName table, HiveSession session) {
    TableInfo.of(table.hql(), session)
        .ifPresent(info -> temporaryTables.add(table.in(info.database())));
  }

  void undo(HiveSession session) {
    session.restore(earlierSettings);
    temporaryTables.stream().filter(session::isTemporary).forEach(session.ownership()::drop);
  }
}

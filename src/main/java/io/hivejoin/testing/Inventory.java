package io.hivejoin.testing;

import com.google.common.collect.Sets;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.TableName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Names of what outlasts a session. The tables include views, and the session's temporary ones. */
record Inventory(Set<String> databases, Set<TableName> tables, Set<TableName> functions) {
  static Inventory empty() {
    return new Inventory(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
  }

  /** Lists the databases that {@code wanted} takes, with their tables, and all functions. */
  static Inventory of(HiveSession session, Predicate<String> wanted) {
    Inventory found = empty();
    shown("DATABASES", session).stream().filter(wanted).forEach(found.databases::add);
    for (String database : found.databases) {
      shown("TABLES IN " + TableName.quoted(database), session)
          .forEach(table -> found.tables.add(new TableName(database, table)));
    }
    // Only a permanent function has a database in its name.
    for (String function : shown("FUNCTIONS LIKE '%.%'", session)) {
      found.functions.add(
          new TableName(
              StringUtils.substringBefore(function, "."),
              StringUtils.substringAfter(function, ".")));
    }
    return found;
  }

  private static List<String> shown(String what, HiveSession session) {
    return session.column(HqlStatement.of("SHOW " + what));
  }

  Inventory without(Inventory earlier) {
    return new Inventory(
        Sets.difference(databases, earlier.databases),
        Sets.difference(tables, earlier.tables),
        Sets.difference(functions, earlier.functions));
  }

  /** Returns the things whose own name {@code wanted} takes. */
  Inventory named(Predicate<String> wanted) {
    return new Inventory(
        databases.stream().filter(wanted).collect(Collectors.toSet()),
        tables.stream().filter(table -> wanted.test(table.name())).collect(Collectors.toSet()),
        functions.stream().filter(one -> wanted.test(one.name())).collect(Collectors.toSet()));
  }

  void addAll(Inventory more) {
    databases.addAll(more.databases);
    tables.addAll(more.tables);
    functions.addAll(more.functions);
  }
}

package io.hivejoin.run.output;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.script.HqlStatement;
import java.util.Optional;

/**
 * A temporary table that hides a kept one of its name. It goes by an alias until this is closed.
 * Renaming a temporary table moves no file.
 */
final class HidingTable implements AutoCloseable {
  private final HiveSession session;
  private final TableName name;
  private final TableName alias;
  private final Optional<TableInfo> table;

  private HidingTable(TableName name, Optional<TableInfo> table, HiveSession session) {
    this.session = session;
    this.name = name;
    this.alias = name.withSuffix("_hj_hiding");
    this.table = table;
  }

  /** Does nothing if no temporary table has the name. */
  static HidingTable setAside(TableName name, HiveSession session) {
    name.requireDatabase(session);
    HidingTable hiding =
        new HidingTable(
            name,
            TableInfo.of(name.quoted(), session).filter(found -> isTemporary(name, session)),
            session);
    if (hiding.table.isPresent()) {
      name.renameTo(hiding.alias, session);
    }
    return hiding;
  }

  /** No comment or property can stand at the start of the definition. */
  private static boolean isTemporary(TableName name, HiveSession session) {
    return session
        .column(HqlStatement.of("SHOW CREATE TABLE " + name.quoted()))
        .get(0)
        .startsWith("CREATE TEMPORARY ");
  }

  boolean is(TableInfo other) {
    return table.filter(other::equals).isPresent();
  }

  String alias() {
    return alias.quoted();
  }

  @Override
  public void close() {
    if (table.isPresent()) {
      alias.renameTo(name, session);
    }
  }
}

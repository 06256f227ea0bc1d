package io.hivejoin.run.output;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.script.query.TableName;
import java.util.Optional;

/**
 * A temporary table that hides a kept one of its name. It goes by an alias until this is closed.
 * Renaming a temporary table moves no file.
 */
final class HidingTable implements AutoCloseable {
  private final HiveSession session;
  private final KeptName name;
  private final KeptName alias;
  private final Optional<TableInfo> table;

  private HidingTable(KeptName name, Optional<TableInfo> table, HiveSession session) {
    this.session = session;
    this.name = name;
    this.alias = name.withSuffix("_hj_hiding");
    this.table = table;
  }

  /** Does nothing if no temporary table has the name. */
  static HidingTable setAside(KeptName name, HiveSession session) {
    name.requireDatabase(session);
    HidingTable hiding =
        new HidingTable(
            name,
            TableInfo.of(name.quoted(), session)
                .filter(found -> session.isTemporary(new TableName(name.database(), name.table()))),
            session);
    if (hiding.table.isPresent()) {
      name.renameTo(hiding.alias, session);
    }
    return hiding;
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

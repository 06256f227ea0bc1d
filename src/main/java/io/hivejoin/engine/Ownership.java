package io.hivejoin.engine;

import io.hivejoin.script.query.TableName;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * The one rule for tables: files may go only if they lie in a folder that hivejoin or Hive made for
 * this call. All others are a user's, whatever the table's kind says.
 */
public final class Ownership {
  private final HiveSession session;
  private final List<Path> ourFolders = new ArrayList<>();
  private boolean knowsHivesFolder;

  Ownership(HiveSession session) {
    this.session = session;
  }

  /** Takes a folder that was made for this call, and goes with it. */
  public void claim(Path folder) {
    ourFolders.add(folder);
  }

  /** Returns whether the files at a location go when the call ends. */
  public boolean isOurs(String location) {
    if (!knowsHivesFolder) {
      claim(new Path(session.setting("hive.exec.scratchdir")));
      knowsHivesFolder = true;
    }
    return !location.isEmpty()
        && ourFolders.stream().anyMatch(folder -> Locations.isBelow(new Path(location), folder));
  }

  /**
   * Keeps a table's files where they are. A new name would move any LOCATION into the warehouse.
   */
  public void pin(TableName table, TableInfo info) {
    if (Boolean.parseBoolean(info.properties().get("TRANSLATED_TO_EXTERNAL"))) {
      session.execute(
          "ALTER TABLE " + table.hql() + " SET TBLPROPERTIES ('TRANSLATED_TO_EXTERNAL' = 'FALSE')");
    }
  }

  /**
   * Drops a table in a clean-up. Hive would delete the {@code LOCATION} of one that is not
   * external, and a partition may lie anywhere.
   */
  public void drop(TableName table) {
    TableInfo.of(table.hql(), session)
        .ifPresent(
            info -> {
              // A transactional table cannot be made external, and Hive keeps it in the warehouse.
              boolean mayDeleteTheirs =
                  !info.location().isEmpty()
                      && info.ownsItsFiles()
                      && (info.isPartitioned() || !isOurs(info.location()))
                      && !Boolean.parseBoolean(info.properties().get("transactional"));
              if (mayDeleteTheirs) {
                session.execute(
                    "ALTER TABLE "
                        + table.hql()
                        + " SET TBLPROPERTIES ('EXTERNAL' = 'TRUE', 'external.table.purge' = 'FALSE')");
              }
              String kind =
                  info.details().getOrDefault("Table Type", "").equals("MATERIALIZED_VIEW")
                      ? "MATERIALIZED VIEW"
                      : info.isView() ? "VIEW" : "TABLE";
              session.execute("DROP " + kind + " " + table.hql());
            });
  }
}

package io.hivejoin.run.check;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.embedded.BorrowedStatistics;
import io.hivejoin.script.query.TableName;
import io.hivejoin.verify.MapJoinSizing;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Tells Hive the sizes of one statement's tables. It takes a temporary table for one row. The
 * statistics of a kept one are its owner's, so ours are only lent.
 */
final class Statistics implements AutoCloseable {
  static final MapJoinSizing.Size UNKNOWN = new MapJoinSizing.Size(-1, -1);

  private final HiveSession session;
  private final boolean hasOurHooks;
  private final List<TableName> written;
  private final Map<String, String> ourRows;
  private final Map<TableName, MapJoinSizing.Size> stored = new HashMap<>();
  private final Map<TableName, String> lent = new LinkedHashMap<>();

  /** Takes, by each table's folder, the rows that were set for it here and not by its user. */
  Statistics(
      HiveSession session,
      boolean hasOurHooks,
      List<TableName> written,
      Map<String, String> ourRows) {
    this.session = session;
    this.hasOurHooks = hasOurHooks;
    this.written = written;
    this.ourRows = ourRows;
  }

  boolean areGivenByUser(TableName table, TableInfo info) {
    String rows = info.properties().getOrDefault("numRows", "0");
    return NumberUtils.toLong(rows) > 1
        && !rows.equals(ourRows.get(info.location()))
        && !stored.containsKey(table);
  }

  /** Returns whether Hive now goes by the figures. */
  boolean set(TableName table, TableInfo info, MapJoinSizing.Size figures) {
    boolean known = !figures.equals(UNKNOWN);
    if (stored.containsKey(table)
        || session.ownership().isOurs(info.location())
        || session.isTemporary(table)) {
      if (!figures.equals(stored.put(table, figures))) {
        session.execute(
            "ALTER TABLE %s SET TBLPROPERTIES ('numRows' = '%s', 'rawDataSize' = '%s')"
                .formatted(table.hql(), figures.rows(), figures.bytes()));
        ourRows.put(info.location(), String.valueOf(figures.rows()));
      }
      return known;
    }
    String name = table.in(info.database()).toString();
    boolean lends =
        known
            && hasOurHooks
            && written.stream().noneMatch(other -> other.name().equals(table.name()))
            && StringUtils.containsNone(name, ",=");
    if (lends) {
      lent.put(table, name + "=" + figures.rows() + "/" + figures.bytes());
      session.execute("SET " + BorrowedStatistics.SETTING + "=" + String.join(",", lent.values()));
    }
    return lends;
  }

  @Override
  public void close() {
    if (!lent.isEmpty()) {
      session.cleanUp(List.of("SET " + BorrowedStatistics.SETTING + "="));
    }
  }
}

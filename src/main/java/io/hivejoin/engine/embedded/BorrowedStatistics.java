package io.hivejoin.engine.embedded;

import com.google.common.base.Splitter;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStorePreEventListener;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.events.PreEventContext;
import org.apache.hadoop.hive.metastore.events.PreReadTableEvent;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Shows a session other statistics for a kept table than those stored, so that a hint on it can be
 * honoured. The metastore runs on the session's thread, and hands out the table that this has seen.
 */
public final class BorrowedStatistics extends MetaStorePreEventListener {
  /**
   * The setting that holds them, as in {@code default.shops=ROWS/BYTES,…}. No such table may be
   * written meanwhile.
   */
  public static final String SETTING = "hivejoin.statistics";

  /** For Hive. */
  public BorrowedStatistics(Configuration conf) {
    super(conf);
  }

  @Override
  public void onEvent(PreEventContext event) {
    SessionState session = SessionState.get();
    if (session != null && event instanceof PreReadTableEvent read && read.getTable() != null) {
      Table table = read.getTable();
      String figures =
          Splitter.on(',')
              .omitEmptyStrings()
              .withKeyValueSeparator('=')
              .split(session.getConf().get(SETTING, ""))
              .get(table.getDbName() + "." + table.getTableName());
      if (figures != null) {
        table.putToParameters("numRows", StringUtils.substringBefore(figures, "/"));
        table.putToParameters("rawDataSize", StringUtils.substringAfter(figures, "/"));
      }
    }
  }
}

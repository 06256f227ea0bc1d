package io.hivejoin.engine.embedded.acid;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;
import org.apache.hadoop.hive.metastore.txn.TxnHandler;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/**
 * Hive's record of transactions, in the metastore that is in use. Left alone, Hive keeps to the
 * first database that it sees, and a process may have several metastores, one after the other.
 */
final class TransactionStore {
  private static final DriverManagerDataSource METASTORE = new DriverManagerDataSource();
  private static String preparedUrl = "";

  static {
    try {
      for (String pool : List.of("connPool", "connPoolMutex", "connPoolCompactor")) {
        FieldUtils.writeDeclaredStaticField(TxnHandler.class, pool, METASTORE, true);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private TransactionStore() {}

  /** Points Hive at the metastore of these settings, and returns its URL. */
  static synchronized String use(Configuration conf) {
    String url = MetastoreConf.getVar(conf, MetastoreConf.ConfVars.CONNECT_URL_KEY);
    METASTORE.setUrl(url);
    return url;
  }

  /**
   * Makes the tables if they are missing, and aborts what an earlier process left open. Derby lets
   * in one process at a time, so nobody else can be at work.
   */
  static synchronized void prepare(Configuration conf) {
    String url = use(conf);
    if (url.equals(preparedUrl)) {
      return;
    }
    try (Connection metastore = METASTORE.getConnection();
        Statement sql = metastore.createStatement()) {
      metastore.setAutoCommit(false);
      try {
        for (HqlStatement statement : script(hasTables(metastore) ? "recover" : "tables")) {
          sql.execute(statement.text());
        }
        metastore.commit();
      } finally {
        metastore.rollback();
      }
    } catch (SQLException | IOException e) {
      throw new RunFailedException("the metastore cannot record transactions: " + e, e);
    }
    preparedUrl = url;
  }

  private static boolean hasTables(Connection metastore) throws SQLException {
    try (ResultSet found = metastore.getMetaData().getTables(null, null, "TXNS", null)) {
      return found.next();
    }
  }

  private static List<HqlStatement> script(String name) throws IOException {
    String file = name + ".sql";
    return Script.parse(
            file, Resources.toString(Resources.getResource(TransactionStore.class, file), UTF_8))
        .statements();
  }
}

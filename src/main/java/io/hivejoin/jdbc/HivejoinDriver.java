package io.hivejoin.jdbc;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.RemoteHive;
import io.hivejoin.engine.server.ServerProcess;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.Site;
import io.hivejoin.run.StatementRunner;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * The driver for {@code jdbc:hivejoin:}, which is embedded Hive with the kept tables, and for
 * {@code jdbc:hivejoin:hive2://…}, which wraps any URL of Hive's driver. Each statement with a join
 * gets an account: as its {@link SQLWarning}, and whole by {@code unwrap(Account.class)}.
 */
public class HivejoinDriver implements Driver {
  static final String PREFIX = "jdbc:hivejoin:";

  static {
    try {
      DriverManager.registerDriver(new HivejoinDriver());
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** For {@link DriverManager}. */
  public HivejoinDriver() {}

  @Override
  public boolean acceptsURL(String url) {
    return url.startsWith(PREFIX);
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties given) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    // While our server runs, it has the kept tables.
    String hives =
        url.equals(PREFIX)
            ? ServerProcess.url().orElse(EmbeddedHive.URL)
            : url.startsWith(PREFIX) ? "jdbc:" + url.substring(PREFIX.length()) : url;
    try {
      return open(hives, given == null ? new Properties() : given);
    } catch (HivejoinException e) {
      throw new SQLException(e.getMessage(), "08S01", e);
    }
  }

  private Connection open(String url, Properties given) {
    if (!url.startsWith("jdbc:hive2://")) {
      throw new WrongCallException(
          "the URL is jdbc:hivejoin: for embedded Hive, or jdbc:hivejoin:hive2://HOST:10000/default");
    }
    Deque<Runnable> cleanUp = new ArrayDeque<>();
    try {
      Workspace workspace = new Workspace();
      cleanUp.push(workspace::close);
      Engine engine = RemoteHive.namesServer(url) ? new RemoteHive(url, given) : new EmbeddedHive();
      cleanUp.push(engine::close);
      HiveSession session =
          engine instanceof EmbeddedHive embedded
              ? embedded.open(Engine.Catalog.KEPT, url, given)
              : engine.open(Engine.Catalog.KEPT);
      cleanUp.push(session::close);
      Site site =
          prepare(
              session,
              () ->
                  Site.prepare(
                      session,
                      engine,
                      Engine.Catalog.KEPT,
                      workspace,
                      given.getProperty("hivejoin.scratch")));
      return AccountedConnection.of(
          session, new StatementRunner(site), listener(), () -> cleanUp.forEach(Runnable::run));
    } catch (RuntimeException e) {
      cleanUp.forEach(Runnable::run);
      throw e;
    }
  }

  /** A program that was written for Hive's driver may ask for a column as {@code orders.total}. */
  Site prepare(HiveSession session, Supplier<Site> preparation) {
    String labels = "hive.resultset.use.unique.column.names";
    return session.under(Map.of(labels, "false"), preparation);
  }

  AccountedConnection.Listener listener() {
    return new AccountedConnection.Listener() {};
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, Properties given) {
    return new DriverPropertyInfo[0];
  }

  @Override
  public int getMajorVersion() {
    return 0;
  }

  @Override
  public int getMinorVersion() {
    return 1;
  }

  @Override
  public boolean jdbcCompliant() {
    return false;
  }

  @Override
  public Logger getParentLogger() throws SQLFeatureNotSupportedException {
    throw new SQLFeatureNotSupportedException("hivejoin does not log through java.util.logging");
  }
}

package io.hivejoin.jdbc;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.RemoteHive;
import io.hivejoin.error.HivejoinException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Properties;
import java.util.function.BiConsumer;
import org.apache.hive.jdbc.HiveDriver;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for Hive's driver, so that Beeline's connections come with our settings and functions.
 */
public final class PreparingDriver extends HiveDriver {
  private final EmbeddedHive embedded;
  private final BiConsumer<HiveSession, Engine> preparation;

  private PreparingDriver(EmbeddedHive embedded, BiConsumer<HiveSession, Engine> preparation) {
    this.embedded = embedded;
    this.preparation = preparation;
  }

  /** Takes the place of Hive's driver in this process. */
  public static void install(EmbeddedHive embedded, BiConsumer<HiveSession, Engine> preparation)
      throws SQLException {
    Driver ours = new PreparingDriver(embedded, preparation);
    for (Driver driver : Collections.list(DriverManager.getDrivers())) {
      if (driver instanceof HiveDriver) {
        DriverManager.deregisterDriver(driver);
      }
    }
    DriverManager.registerDriver(ours);
  }

  @Override
  public @Nullable Connection connect(String url, Properties given) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    try {
      return prepared(url, given);
    } catch (HivejoinException e) {
      throw new SQLException(e.getMessage(), "08S01", e);
    }
  }

  private Connection prepared(String url, Properties given) {
    boolean remote = RemoteHive.namesServer(url);
    Engine engine = remote ? new RemoteHive(url, given) : embedded;
    HiveSession session =
        remote ? engine.open(Engine.Catalog.KEPT) : embedded.open(Engine.Catalog.KEPT, url, given);
    try {
      preparation.accept(session, engine);
      return session.connection();
    } catch (HivejoinException e) {
      session.close();
      throw e;
    }
  }
}

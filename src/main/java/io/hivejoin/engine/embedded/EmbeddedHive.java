package io.hivejoin.engine.embedded;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Home;
import io.hivejoin.engine.QuickLocalFs;
import io.hivejoin.engine.Scratch;
import io.hivejoin.error.RunFailedException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;
import org.apache.hadoop.hive.ql.exec.tez.LlapObjectCache;
import org.apache.hive.jdbc.HiveConnection;
import org.jspecify.annotations.Nullable;

/**
 * A HiveServer2 in this process, on Tez in local mode. It opens no port. Hive keeps much in static
 * fields, so all instances share one scratch folder and one metastore.
 */
public final class EmbeddedHive implements Engine {
  /** The JDBC URL. With one slash fewer, Hive drops variables and settings. */
  public static final String URL = "jdbc:hive2:///";

  private static int users;
  private static @Nullable Scratch scratch;
  private static @Nullable HiveChatter chatter;
  private static @Nullable Catalog metastoreInUse;

  private final AtomicBoolean closed = new AtomicBoolean();

  public EmbeddedHive() {
    acquire();
    WarmUp.start();
    QuickLocalFs.install();
  }

  private static synchronized void acquire() {
    users++;
  }

  @Override
  public HiveSession open(Catalog catalog) {
    return open(catalog, URL, new Properties());
  }

  /** Opens a session with a caller's own database, settings and variables. */
  public HiveSession open(Catalog catalog, String url, Properties given) {
    Properties properties = new Properties();
    settings(catalog).forEach((name, value) -> properties.setProperty("hiveconf:" + name, value));
    properties.putAll(given);
    try {
      return new HiveSession(
          new HiveConnection(URL.startsWith(url) ? URL : url, properties), false);
    } catch (SQLException | RuntimeException e) {
      throw new RunFailedException(explain(e), e);
    }
  }

  /** Prepares this process for Hive, and returns the settings that it must start with. */
  public Map<String, String> settings(Catalog catalog) {
    if (closed.get()) {
      throw new IllegalStateException("this Hive is closed");
    }
    return prepare(catalog, Home.folder().resolve("warehouse"));
  }

  private static synchronized Map<String, String> prepare(Catalog catalog, Path keptFolder) {
    if (!String.class.getModule().isOpen("java.net", EmbeddedHive.class.getModule())) {
      throw new RunFailedException(
          "embedded Hive needs the --add-opens options of Java that docs/java.md lists");
    }
    requireOwnHostName();
    if (catalog != Catalog.NONE) {
      if (metastoreInUse != null && metastoreInUse != catalog) {
        throw new RunFailedException(
            "one process cannot have both the kept tables and a private metastore");
      }
      metastoreInUse = catalog;
    }
    if (scratch == null) {
      scratch = Scratch.create();
      chatter = HiveChatter.hide();
      letJavaExit();
      // Both unpack a native library, which a killed run would leave behind.
      for (String folder : List.of("org.xerial.snappy.tempdir", "library.jansi.path")) {
        System.getProperties().putIfAbsent(folder, scratch.folder().toString());
      }
    }
    // Else the tasks of a vertex share one operator tree, and lose rows without a word.
    LlapProxy.setDaemon(true);
    // Else Derby writes derby.log into the working folder.
    System.getProperties()
        .putIfAbsent("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
    if (catalog == Catalog.KEPT) {
      try {
        MovedHome.settle(keptFolder);
      } catch (SQLException e) {
        throw new RunFailedException(explain(e), e);
      }
    }
    return LocalSettings.of(catalog, scratch, keptFolder);
  }

  /** The idle threads of the pool that loads hash tables would keep Java alive for a minute. */
  private static void letJavaExit() {
    try {
      ((ThreadPoolExecutor) FieldUtils.readStaticField(LlapObjectCache.class, "staticPool", true))
          .setThreadFactory(new ThreadFactoryBuilder().setDaemon(true).build());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void requireOwnHostName() {
    try {
      InetAddress.getLocalHost();
    } catch (UnknownHostException e) {
      throw new RunFailedException(
          "Hive needs this machine's name to resolve ("
              + e.getMessage()
              + "); add it to the line of 127.0.0.1 in /etc/hosts",
          e);
    }
  }

  public static String explain(Exception failure) {
    String trace = Throwables.getStackTraceAsString(failure);
    if (trace.contains("Another instance of Derby")) {
      return "the kept tables are in use by another process; end it, or let both use ./run.sh server start";
    }
    return "Hive did not start: "
        + String.valueOf(Throwables.getRootCause(failure).getMessage())
            .lines()
            .findFirst()
            .orElse("");
  }

  @Override
  public boolean isEmbedded() {
    return true;
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      release();
    }
  }

  private static synchronized void release() {
    if (--users == 0 && scratch != null) {
      if (metastoreInUse == Catalog.PRIVATE) {
        dropPrivateMetastore(scratch.folder());
      }
      metastoreInUse = null;
      scratch.close();
      requireNonNull(chatter).close();
      scratch = null;
    }
  }

  private static void dropPrivateMetastore(Path scratchFolder) {
    try {
      DriverManager.getConnection(LocalSettings.privateMetastore(scratchFolder) + ";drop=true")
          .close();
    } catch (SQLException dropped) {
      // Derby reports success this way too.
    }
  }

  /** Returns how much memory the lookups of one statement may take. */
  public static long mapJoinMemory() {
    return Runtime.getRuntime().maxMemory() / 4;
  }
}

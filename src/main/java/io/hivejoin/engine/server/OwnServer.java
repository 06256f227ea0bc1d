package io.hivejoin.engine.server;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Our server, for the runs in its own process. While one run works, it readies the next one's
 * session, with our settings and functions and a running Tez. No session serves two runs.
 */
public final class OwnServer implements Engine {
  private static volatile @Nullable OwnServer ofThisProcess;

  private final String url;
  private final RemoteHive hive;
  private final AtomicReference<@Nullable HiveSession> spare = new AtomicReference<>();
  private final Executor readier =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("hivejoin-spare").build());

  private OwnServer(String url) {
    this.url = url;
    hive = new RemoteHive(url);
  }

  static void listensAt(String url) {
    ofThisProcess = new OwnServer(url);
  }

  /** Returns the engine for any server's URL. */
  public static Engine orRemote(String url) {
    OwnServer own = ofThisProcess;
    return own != null && own.url.equals(url) ? own : new RemoteHive(url);
  }

  @Override
  public HiveSession open(Catalog catalog) {
    HiveSession ready = spare.getAndSet(null);
    readier.execute(this::readySpare);
    return ready == null ? hive.open(catalog) : ready;
  }

  /** If this fails, the next run opens its own session, and says what is wrong. */
  private void readySpare() {
    if (spare.get() != null) {
      return;
    }
    HiveSession session = hive.open(Catalog.KEPT);
    try (Workspace workspace = new Workspace()) {
      workspace.prepare(session, hive, null);
      // Only a query starts Tez.
      session.execute("SELECT 1");
      spare.set(session);
    } catch (RuntimeException e) {
      session.close();
      throw e;
    }
  }

  @Override
  public boolean sharesFiles() {
    return true;
  }
}

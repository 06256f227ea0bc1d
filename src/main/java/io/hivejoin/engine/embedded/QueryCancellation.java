package io.hivejoin.engine.embedded;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionState;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.tez.client.FrameworkClient;
import org.apache.tez.client.LocalClient;
import org.apache.tez.client.TezClient;
import org.apache.tez.dag.api.TezException;
import org.apache.tez.dag.app.DAGAppMaster;
import org.apache.tez.dag.app.dag.DAG;
import org.jspecify.annotations.Nullable;

/**
 * Kills the DAG of a query that is cancelled, or runs while the heap is exhausted. Without a
 * network, Tez drops Hive's request for that, and Hive then waits for the DAG to finish. Neither
 * has a public way here, so private fields are read.
 */
public final class QueryCancellation implements QueryLifeTimeHook {
  // Found as this class loads, so that no query runs if an upgrade has renamed one.
  private static final Field CANCELLED = field(TezTask.class, "isShutdown", Boolean.TYPE);
  private static final Field CLIENT =
      field(TezClient.class, "frameworkClient", FrameworkClient.class);
  private static final Field MASTER = field(LocalClient.class, "dagAppMaster", DAGAppMaster.class);

  private static final ScheduledExecutorService WATCHER =
      Executors.newSingleThreadScheduledExecutor(
          new ThreadFactoryBuilder()
              .setDaemon(true)
              .setNameFormat("hivejoin-cancellation")
              .build());

  private @Nullable Future<?> watch;

  /** For Hive, which makes one for each query. */
  public QueryCancellation() {}

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean failed) {}

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {
    List<TezTask> tasks =
        Utilities.getTezTasks(query.getHookContext().getQueryPlan().getRootTasks());
    SessionState session = SessionState.get();
    RunawayTasks.queryBegins(session.getSessionId());
    HeapWatch heap = new HeapWatch();
    watch =
        WATCHER.scheduleWithFixedDelay(
            () -> killIfNeeded(tasks, session, heap), 100, 100, TimeUnit.MILLISECONDS);
  }

  static Field field(Class<?> owner, String name, Class<?> type) {
    Field field = FieldUtils.getDeclaredField(owner, name, true);
    if (field == null || field.getType() != type) {
      throw new IllegalStateException(
          "queries could not be cancelled: " + owner.getName() + " has no field " + name);
    }
    return field;
  }

  private static void killIfNeeded(List<TezTask> tasks, SessionState session, HeapWatch heap) {
    try {
      for (TezTask task : tasks) {
        if (CANCELLED.getBoolean(task)) {
          kill(session, "cancelled");
        }
      }
      if (heap.isExhausted()) {
        kill(session, new OutOfMemoryError("the heap stays full").toString());
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    } catch (TezException | OutOfMemoryError passing) {
      // The DAG has ended by itself, or the next look may succeed. Throwing would end the watch.
    }
  }

  private static void kill(SessionState session, String reason)
      throws IllegalAccessException, TezException {
    TezSessionState tez = session.getTezSession();
    TezClient client = tez == null ? null : tez.getSession();
    // Each of these is missing while Tez starts.
    if (client != null
        && CLIENT.get(client) instanceof LocalClient local
        && MASTER.get(local) instanceof DAGAppMaster master
        && master.getContext() != null) {
      DAG dag = master.getContext().getCurrentDAG();
      if (dag != null && !dag.isComplete()) {
        master.tryKillDAG(dag, reason);
        RunawayTasks.endSoon(session.getSessionId(), WATCHER);
      }
    }
  }

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean failed) {
    if (watch != null) {
      watch.cancel(false);
    }
  }
}

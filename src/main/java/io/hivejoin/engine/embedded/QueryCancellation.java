package io.hivejoin.engine.embedded;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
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
import org.apache.tez.client.TezClient;
import org.apache.tez.dag.api.TezException;
import org.apache.tez.dag.api.client.DAGClientHandler;
import org.jspecify.annotations.Nullable;

/**
 * Kills the DAG of a cancelled query. Without a network, Tez drops Hive's request for that, and
 * Hive then waits for the DAG to finish. Neither has a public way here, so private fields are read.
 */
public final class QueryCancellation implements QueryLifeTimeHook {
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
    watch =
        WATCHER.scheduleWithFixedDelay(
            () -> killIfCancelled(tasks, session), 100, 100, TimeUnit.MILLISECONDS);
  }

  private static void killIfCancelled(List<TezTask> tasks, SessionState session) {
    try {
      for (TezTask task : tasks) {

        boolean cancelled = (Boolean) FieldUtils.readDeclaredField(task, "isShutdown", true);
        TezSessionState tez = session.getTezSession();
        TezClient client = cancelled && tez != null ? tez.getSession() : null;
        if (client != null) {
          Object local = FieldUtils.readField(client, "frameworkClient", true);
          DAGClientHandler master =
              (DAGClientHandler) FieldUtils.readField(local, "clientHandler", true);
          for (String dag : master.getAllDAGs()) {
            master.tryKillDAG(dag);
          }
        }
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    } catch (TezException ended) {
      // The DAG has ended by itself.
    }
  }

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean failed) {
    if (watch != null) {
      watch.cancel(false);
    }
  }
}

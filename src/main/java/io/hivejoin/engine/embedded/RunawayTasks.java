package io.hivejoin.engine.embedded;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.tez.TezProcessor;
import org.jspecify.annotations.Nullable;

/**
 * Ends the tasks that outlive their killed DAG. Hive looks for an abort only between input rows,
 * and one row can make billions. A cluster would kill the container; here the task would keep its
 * core and its memory from all later queries.
 */
final class RunawayTasks {
  private static final long GRACE_SECONDS = 2;

  // Each session's Tez has threads of its own, which descend from that of its first query.
  private static final ThreadLocal<@Nullable String> SESSION = new InheritableThreadLocal<>();
  private static final Map<Thread, Task> TASKS = new ConcurrentHashMap<>();

  private record Task(String session, String id) {}

  private RunawayTasks() {}

  /** Called on the thread of a query, before it starts Tez. */
  static void queryBegins(String session) {
    SESSION.set(session);
  }

  /** Called on the thread of a task. */
  static void taskBegins(String id) {
    TASKS.keySet().removeIf(thread -> !thread.isAlive());
    TASKS.put(Thread.currentThread(), new Task(Objects.toString(SESSION.get(), ""), id));
  }

  /** Stops each present task of a session, unless it ends by itself soon. */
  static void endSoon(String session, ScheduledExecutorService timer) {
    TASKS.forEach(
        (thread, task) -> {
          if (task.session().equals(session)) {
            Future<?> unused =
                timer.schedule(() -> stop(thread, task), GRACE_SECONDS, TimeUnit.SECONDS);
          }
        });
  }

  /** Java 21 cannot stop a thread. There the task runs on until it reads its next rows. */
  @SuppressWarnings({"deprecation", "removal"})
  private static void stop(Thread thread, Task task) {
    if (Runtime.version().feature() < 20
        && Stream.of(thread.getStackTrace())
            .anyMatch(frame -> frame.getClassName().equals(TezProcessor.class.getName()))
        && TASKS.remove(thread, task)) {
      thread.stop();
    }
  }
}

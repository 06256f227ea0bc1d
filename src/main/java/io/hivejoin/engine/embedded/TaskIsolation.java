package io.hivejoin.engine.embedded;

import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.hive.ql.io.IOContextMap;
import org.apache.tez.runtime.common.resources.InitialMemoryRequestContext;
import org.apache.tez.runtime.library.resources.WeightedScalingMemoryDistributor;

/**
 * Gives each task its own record of which file it is reading. Hive keeps one for all tasks of a
 * vertex, so parallel tasks would take each other's partition values and file names. The memory
 * allocator is the one class of ours that Tez calls on a task's thread before Hive's code runs
 * there.
 */
public final class TaskIsolation extends WeightedScalingMemoryDistributor {
  private static final Map<Thread, String> TASK_THREADS = new ConcurrentHashMap<>();

  /** For Tez. */
  public TaskIsolation() {}

  @Override
  public Iterable<Long> assignMemory(
      long available, int inputs, int outputs, Iterable<InitialMemoryRequestContext> requests) {
    TASK_THREADS.forEach(
        (thread, id) -> {
          if ((!thread.isAlive() || thread.equals(Thread.currentThread()))
              && TASK_THREADS.remove(thread, id)) {
            IOContextMap.setThreadAttemptId(id);
            IOContextMap.clearThreadAttempt(id);
          }
        });
    String id = UUID.randomUUID().toString();
    TASK_THREADS.put(Thread.currentThread(), id);
    IOContextMap.setThreadAttemptId(id);
    RunawayTasks.taskBegins(id);
    return super.assignMemory(available, inputs, outputs, requests);
  }
}

package io.hivejoin.engine;

import io.hivejoin.hive.BatchSink;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorFileSinkOperator;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;

/** Puts a {@link BatchSink} into each finished plan that can use one. */
public final class BatchSinkHook extends AbstractSemanticAnalyzerHook {
  /** For Hive. */
  public BatchSinkHook() {}

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext query, List<Task<?>> tasks) {
    Utilities.getTezTasks(tasks).stream()
        .flatMap(task -> task.getWork().getAllWork().stream())
        .flatMap(vertex -> vertex.getAllOperators().stream())
        .filter(VectorFileSinkOperator.class::isInstance)
        .forEach(sink -> BatchSink.replace((VectorFileSinkOperator) sink));
  }
}

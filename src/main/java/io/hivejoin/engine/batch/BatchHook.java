package io.hivejoin.engine.batch;

import io.hivejoin.hive.BatchSink;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.exec.vector.VectorFileSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinOuterStringOperator;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkStringOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.TezWork;

/** Puts our operators into each finished plan that can use them. */
public final class BatchHook extends AbstractSemanticAnalyzerHook {
  /** For Hive. */
  public BatchHook() {}

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext query, List<Task<?>> tasks)
      throws SemanticException {
    // Joins that share a table must all read it in one form.
    boolean sharesTables =
        HiveConf.getBoolVar(
            query.getConf(), HiveConf.ConfVars.HIVE_SHARED_WORK_REUSE_MAPJOIN_CACHE);
    for (TezTask task : Utilities.getTezTasks(tasks)) {
      for (BaseWork vertex : task.getWork().getAllWork()) {
        for (VectorFileSinkOperator sink : operatorsOf(vertex, VectorFileSinkOperator.class)) {
          if (BatchSink.canReplace(sink)) {
            replace(sink, new BatchSink(sink));
          }
        }
        if (!sharesTables) {
          replaceJoins(task.getWork(), vertex);
        }
      }
    }
  }

  private static void replaceJoins(TezWork plan, BaseWork vertex) throws SemanticException {
    try {
      for (VectorMapJoinOuterStringOperator join :
          operatorsOf(vertex, VectorMapJoinOuterStringOperator.class)) {
        if (BatchJoin.canReplace(join)) {
          replace(join, new BatchJoin(join));
          for (BaseWork parent : plan.getParents(vertex)) {
            if (join.getConf().getParentToInput().containsValue(parent.getName())) {
              replaceBroadcast(parent, vertex);
            }
          }
        }
      }
    } catch (HiveException e) {
      throw new SemanticException(e);
    }
  }

  private static void replaceBroadcast(BaseWork from, BaseWork to) throws HiveException {
    for (VectorReduceSinkStringOperator sink :
        operatorsOf(from, VectorReduceSinkStringOperator.class)) {
      if (to.getName().equals(sink.getConf().getOutputName()) && sink.getConf().getTopN() < 0) {
        replace(sink, new BatchBroadcast(sink));
      }
    }
  }

  /** Leaves out subclasses, which do something else. */
  private static <T> List<T> operatorsOf(BaseWork vertex, Class<T> type) {
    return vertex.getAllOperators().stream()
        .filter(operator -> operator.getClass() == type)
        .map(type::cast)
        .toList();
  }

  private static void replace(Operator<?> stock, Operator<?> ours) {
    ours.setParentOperators(stock.getParentOperators());
    ours.setChildOperators(stock.getChildOperators());
    stock.getParentOperators().forEach(parent -> parent.replaceChild(stock, ours));
    stock.getChildOperators().forEach(child -> child.replaceParent(stock, ours));
  }
}

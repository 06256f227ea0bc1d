package io.hivejoin.engine.batch;

import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;

/** Puts our operators into each finished plan that can use them. */
public final class BatchHook extends AbstractSemanticAnalyzerHook {
  // The benchmark leaves one kind of operator to Hive, to show what ours earns.
  private static final String LEFT_TO_HIVE = System.getProperty("hivejoin.stock", "");

  /** For Hive. */
  public BatchHook() {}

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext query, List<Task<?>> tasks)
      throws SemanticException {
    // Joins that share a table must all read it in one form.
    boolean sharesTables =
        HiveConf.getBoolVar(
            query.getConf(), HiveConf.ConfVars.HIVE_SHARED_WORK_REUSE_MAPJOIN_CACHE);
    try {
      for (TezTask task : Utilities.getTezTasks(tasks)) {
        for (BaseWork work : task.getWork().getAllWork()) {
          Vertex vertex = new Vertex(task.getWork(), work);
          if (!LEFT_TO_HIVE.equals("sink")) {
            vertex.useBatchSinks();
          }
          if (!LEFT_TO_HIVE.equals("groups")) {
            vertex.useGroupTables();
          }
          if (!LEFT_TO_HIVE.equals("joins") && !sharesTables) {
            vertex.useLookupTables();
          }
          if (!LEFT_TO_HIVE.equals("shuffle")) {
            vertex.useBlocks();
          }
        }
      }
    } catch (HiveException e) {
      throw new SemanticException(e);
    }
  }
}

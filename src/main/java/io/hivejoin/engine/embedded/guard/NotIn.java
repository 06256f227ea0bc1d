package io.hivejoin.engine.embedded.guard;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.apache.hadoop.hive.ql.hooks.PrivateHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/**
 * Without the optimizer, NOT IN drops all rows for a NULL anywhere in its subquery's table,
 * whatever the correlation. So it gets the optimizer, and is refused where the optimizer declines.
 */
public final class NotIn implements ExecuteWithHookContext {
  private static final String FOUND = "hivejoin.guard.not.in";

  /** For Hive. */
  public NotIn() {}

  static void demandOptimizer(Configuration settings) {
    // If it was found before, the optimizer has failed, and this is the attempt without it.
    if (!settings.getBoolean(FOUND, false)) {
      settings.setBoolean(FOUND, true);
      HiveConf.setBoolVar(settings, HiveConf.ConfVars.HIVE_CBO_ENABLED, true);
    }
  }

  @Override
  public void run(HookContext query) throws SemanticException {
    if (query.getConf().getBoolean(FOUND, false)
        && !Utilities.getTezTasks(query.getQueryPlan().getRootTasks()).isEmpty()
        && !((PrivateHookContext) query).getContext().isCboSucceeded()) {
      throw new SemanticException(
          "NOT IN with a subquery can lose rows here, since Hive's optimizer declines this statement"
              + " (as it does with LATERAL VIEW OUTER); write NOT EXISTS");
    }
  }
}

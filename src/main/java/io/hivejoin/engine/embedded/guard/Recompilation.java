package io.hivejoin.engine.embedded.guard;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.reexec.ReCompileException;

/**
 * Has Hive compile a statement again unvectorized. It borrows the second attempt that Hive makes
 * when its optimizer fails. There is no third, so a user may then see the request's text.
 */
public final class Recompilation implements QueryLifeTimeHook {
  private static final String OPTIMIZE = "hivejoin.guard.optimize";

  /** For Hive. */
  public Recompilation() {}

  /** Returns what a hook must throw to get the second attempt. */
  static SemanticException unvectorized(Configuration settings) {
    HiveConf.setBoolVar(settings, ConfVars.HIVE_VECTORIZATION_ENABLED, false);
    settings.setBoolean(OPTIMIZE, HiveConf.getBoolVar(settings, ConfVars.HIVE_CBO_ENABLED));
    return new Request(
        "Hive's vectorized plan for this statement is faulty; run SET hive.vectorized.execution.enabled=false before it");
  }

  /** Gets the second attempt for a statement that has just failed to compile. */
  public static void ask(QueryLifeTimeHookContext query) {
    HiveConf settings = query.getHiveConf();
    settings.setBoolean(OPTIMIZE, settings.getBoolVar(ConfVars.HIVE_CBO_ENABLED));
    query.getHookContext().setException(new ReCompileException(null));
  }

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean failed) {
    if (failed && query.getHookContext().getException() instanceof Request) {
      // Hive's own hook comes next, and looks for this. Thrown from a hook, it would be wrapped.
      query.getHookContext().setException(new ReCompileException(null));
    }
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {
    if (query.getHiveConf().getBoolean(OPTIMIZE, false)) {
      // Hive has turned it off for the second attempt.
      query.getHiveConf().setBoolVar(ConfVars.HIVE_CBO_ENABLED, true);
    }
  }

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean failed) {}

  private static final class Request extends SemanticException {
    private static final long serialVersionUID = 1L;

    Request(String message) {
      super(message);
    }
  }
}

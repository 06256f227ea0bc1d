package io.hivejoin.engine.embedded;

import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.ObjectCacheFactory;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;

/** Frees a query's hash tables, as the LLAP daemon would that this process says it is. */
public final class QueryCleanup implements QueryLifeTimeHook {
  /** For Hive. */
  public QueryCleanup() {}

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {}

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean failed) {}

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean failed) {
    ObjectCacheFactory.removeLlapQueryCache(
        query.getHiveConf().getVar(HiveConf.ConfVars.HIVE_QUERY_ID));
  }
}

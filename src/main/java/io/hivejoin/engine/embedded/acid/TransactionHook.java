package io.hivejoin.engine.embedded.acid;

import com.google.common.base.Throwables;
import io.hivejoin.engine.embedded.guard.Recompilation;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.ErrorMsg;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.hooks.Entity;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHook;
import org.apache.hadoop.hive.ql.hooks.QueryLifeTimeHookContext;
import org.apache.hadoop.hive.ql.io.AcidUtils;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.HiveOperation;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Turns a session's transactions on when a statement meets a transactional table, and has Hive
 * compile that statement again. With them on, every statement writes to the metastore, so a session
 * starts without.
 */
public final class TransactionHook extends AbstractSemanticAnalyzerHook
    implements QueryLifeTimeHook {
  private static final String MANAGER = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager";
  private static final Set<ErrorMsg> NEEDS_MANAGER =
      Set.of(ErrorMsg.TXNMGR_NOT_ACID, ErrorMsg.ACID_OP_ON_NONACID_TXNMGR);

  /** For Hive. */
  public TransactionHook() {}

  private static boolean areOn(HiveConf settings) {
    return settings.getVar(ConfVars.HIVE_TXN_MANAGER).equals(MANAGER);
  }

  @Override
  public void beforeCompile(QueryLifeTimeHookContext query) {
    // A script may have turned them on itself.
    if (areOn(query.getHiveConf())) {
      TransactionStore.prepare(query.getHiveConf());
    }
  }

  /** Hive itself would let some changes pass, such as TRUNCATE, and give them no write id. */
  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext query, List<Task<?>> tasks)
      throws SemanticException {
    if (query.getHiveOperation() == HiveOperation.DROPDATABASE) {
      // That clears the database's records, with or without transactions.
      TransactionStore.use(query.getConf());
    }
    if (!areOn((HiveConf) query.getConf())) {
      for (Entity output : query.getOutputs()) {
        if (AcidUtils.isTransactionalTable(output.getTable())) {
          throw new SemanticException(
              ErrorMsg.TXNMGR_NOT_ACID,
              output.getTable().getDbName(),
              output.getTable().getTableName());
        }
      }
    }
  }

  @Override
  public void afterCompile(QueryLifeTimeHookContext query, boolean failed) {
    Throwable failure = failed ? query.getHookContext().getException() : null;
    if (failure != null && !areOn(query.getHiveConf()) && needsManager(failure)) {
      for (HiveConf settings : List.of(query.getHiveConf(), SessionState.get().getConf())) {
        settings.setBoolVar(ConfVars.HIVE_SUPPORT_CONCURRENCY, true);
        settings.setVar(ConfVars.HIVE_TXN_MANAGER, MANAGER);
      }
      Recompilation.ask(query);
    }
  }

  private static boolean needsManager(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .flatMap(cause -> Stream.ofNullable(cause.getMessage()))
        .map(ErrorMsg::getErrorMsg)
        .anyMatch(NEEDS_MANAGER::contains);
  }

  @Override
  public void beforeExecution(QueryLifeTimeHookContext query) {}

  @Override
  public void afterExecution(QueryLifeTimeHookContext query, boolean failed) {}
}

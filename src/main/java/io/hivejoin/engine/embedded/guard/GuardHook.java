package io.hivejoin.engine.embedded.guard;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.ql.exec.ExplainTask;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.plan.GroupByDesc;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.tez.runtime.library.api.TezRuntimeConfiguration;

/**
 * Keeps each statement clear of the faults of Hive that no setting of a session avoids. Each
 * statement has its own copy of the settings, so what is changed here does not last.
 */
public final class GuardHook extends AbstractSemanticAnalyzerHook {

  private Syntax syntax = new Syntax();

  /** For Hive. */
  public GuardHook() {}

  @Override
  public ASTNode preAnalyze(HiveSemanticAnalyzerHookContext query, ASTNode tree)
      throws SemanticException {
    TemporaryPartitions.guard();
    Configuration settings = query.getConf();

    syntax = new Syntax();
    syntax.note(tree);
    if (syntax.notIn) {
      NotIn.demandOptimizer(settings);
    }
    if (syntax.nullSafeEquality && syntax.cases) {
      // It moves a comparison into the branches of a CASE, and takes <=> for = as it does.
      HiveConf.setBoolVar(settings, ConfVars.HIVE_OPT_CONSTANT_PROPAGATION, false);
    }
    dropRepeatedWindowKeys(tree);
    // Hive has chosen its driver by now. The setting would still have it keep figures for a second
    // attempt, which fails on two equal filters with "equivalence mapping violation".
    HiveConf.setBoolVar(settings, ConfVars.HIVE_QUERY_REEXECUTION_ENABLED, false);
    // init.hql chooses the slower sorter for the sake of servers with an older Tez than ours.
    settings.set(TezRuntimeConfiguration.TEZ_RUNTIME_SORTER_CLASS, "PIPELINED");
    if (createsFromQueryWithoutFormat(tree)
        && HiveConf.getVar(settings, ConfVars.HIVE_DEFAULT_FILEFORMAT)
            .equalsIgnoreCase("TextFile")) {
      // Text would split values at line breaks and at 0x01.
      HiveConf.setVar(settings, ConfVars.HIVE_DEFAULT_FILEFORMAT, "ORC");
    }
    return tree;
  }

  /** Hive sorts a window by a repeated key's last direction, though only its first can matter. */
  private static void dropRepeatedWindowKeys(ASTNode node) {
    if (node.getType() == HiveParser.TOK_ORDERBY
        && node.getParent().getType() == HiveParser.TOK_PARTITIONINGSPEC) {
      Set<String> keys = new HashSet<>();
      for (int key = 0; key < node.getChildCount(); ) {
        // The direction holds the place of NULLs, which holds the expression.
        if (keys.add(((ASTNode) node.getChild(key).getChild(0).getChild(0)).dump())) {
          key++;
        } else {
          node.deleteChild(key);
        }
      }
    }
    for (int child = 0; child < node.getChildCount(); child++) {
      dropRepeatedWindowKeys((ASTNode) node.getChild(child));
    }
  }

  /** STORED AS needs no look, since it wins over the default. */
  private static boolean createsFromQueryWithoutFormat(ASTNode tree) {
    return tree.getType() == HiveParser.TOK_CREATETABLE
        && tree.getFirstChildWithType(HiveParser.TOK_QUERY) != null
        && tree.getFirstChildWithType(HiveParser.TOK_TABLEROWFORMAT) == null
        && tree.getFirstChildWithType(HiveParser.TOK_TABLESERIALIZER) == null;
  }

  @Override
  public void postAnalyze(HiveSemanticAnalyzerHookContext query, List<Task<?>> tasks)
      throws SemanticException {
    List<BaseWork> vertices = verticesOf(tasks);
    if (vertices.isEmpty()) {
      return;
    }
    syntax.noteViews(query.getInputs());
    if (syntax.notIn) {
      NotIn.demandOptimizer(query.getConf());
    }
    if (syntax.groupingSets
        && syntax.subquery
        && vertices.stream().noneMatch(GuardHook::hasGroupingSets)) {
      // HiveRelDecorrelator builds each aggregate of the statement anew, as a plain one.
      throw new SemanticException(
          "Hive drops the totals of ROLLUP, CUBE and GROUPING SETS from a statement that has a correlated subquery; write that subquery as a join");
    }
    for (BaseWork vertex : vertices) {
      PartitionedJoins.mend(vertex);
      for (Operator<?> operator : vertex.getAllOperators()) {
        PlanParts parts = new PlanParts(operator);
        if (VectorFaults.foundIn(vertex, operator, parts)) {
          throw Recompilation.unvectorized(query.getConf());
        }

        parts.all(WindowFunctionDef.class).forEach(FrameEvaluator::installIn);
        parts.all(ExprNodeGenericFuncDesc.class).forEach(GuardHook::mend);
      }
    }
  }

  private static boolean hasGroupingSets(BaseWork vertex) {
    return vertex.getAllOperators().stream()
        .anyMatch(
            operator ->
                operator.getConf() instanceof GroupByDesc groups && groups.isGroupingSetsPresent());
  }

  private static void mend(ExprNodeGenericFuncDesc call) {
    Between.installIn(call);
    // Without the optimizer, IN has a view of a Guava multimap here, which tasks cannot read back.
    call.setChildren(new ArrayList<>(call.getChildren()));
  }

  private static List<BaseWork> verticesOf(List<Task<?>> tasks) {
    if (tasks.size() == 1 && tasks.get(0) instanceof ExplainTask explain) {
      return verticesOf(explain.getWork().getRootTasks());
    }
    return Utilities.getTezTasks(tasks).stream()
        .flatMap(task -> task.getWork().getAllWork().stream())
        .toList();
  }
}

package io.hivejoin.engine.embedded;

import io.hivejoin.hive.RowInputFormat;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.TableName;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.metadata.Table;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/**
 * Lets a client fetch a whole table of our rows from its files. {@code init.hql} turns such fetches
 * off for the sake of other formats, so a DAG would first copy the table.
 */
public final class DirectFetchHook extends AbstractSemanticAnalyzerHook {
  /** For Hive. */
  public DirectFetchHook() {}

  @Override
  public ASTNode preAnalyze(HiveSemanticAnalyzerHookContext query, ASTNode tree)
      throws SemanticException {
    HqlStatement statement = HqlStatement.of(query.getCommand().strip());
    // Parsing every statement again would cost more than this saves.
    String name =
        statement.startsWith("SELECT * FROM")
            ? statement.parse().wholeTable().map(TableName::toString).orElse(null)
            : null;
    try {
      Table table = name == null ? null : query.getHive().getTable(name, false);
      if (table != null && table.getInputFormatClass() == RowInputFormat.class) {
        // Each query has its own copy of the settings.
        HiveConf.setVar(query.getConf(), HiveConf.ConfVars.HIVE_FETCH_TASK_CONVERSION, "minimal");
        // That would hold all rows in memory.
        HiveConf.setBoolVar(query.getConf(), HiveConf.ConfVars.HIVE_FETCH_TASK_CACHING, false);
      }
    } catch (HiveException e) {
      throw new SemanticException(e);
    }
    return tree;
  }
}

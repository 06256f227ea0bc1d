package io.hivejoin.engine.embedded.guard;

import java.util.Set;
import org.apache.hadoop.hive.ql.hooks.ReadEntity;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.SemanticException;

/** What a statement says. It is noted before Hive's analysis, which rewrites the tree. */
final class Syntax {
  boolean notIn;
  boolean subquery;
  boolean groupingSets;
  boolean nullSafeEquality;
  boolean cases;

  void note(ASTNode node) {
    switch (node.getType()) {
      case HiveParser.TOK_SUBQUERY_EXPR -> {
        subquery = true;
        notIn |=
            node.getParent().getType() == HiveParser.KW_NOT
                && ((ASTNode) node.getChild(0)).getFirstChildWithType(HiveParser.KW_IN) != null;
      }
      case HiveParser.TOK_ROLLUP_GROUPBY,
          HiveParser.TOK_CUBE_GROUPBY,
          HiveParser.TOK_GROUPING_SETS ->
          groupingSets = true;
      case HiveParser.EQUAL_NS -> nullSafeEquality = true;
      case HiveParser.KW_WHEN, HiveParser.KW_CASE -> cases = true;
      default -> {}
    }
    for (int child = 0; child < node.getChildCount(); child++) {
      note((ASTNode) node.getChild(child));
    }
  }

  /** Adds what the views among a statement's inputs say. */
  void noteViews(Set<ReadEntity> inputs) throws SemanticException {
    try {
      for (ReadEntity input : inputs) {
        if (input.getTable() != null && input.getTable().isView()) {
          note(new ParseDriver().parse(input.getTable().getViewExpandedText()).getTree());
        }
      }
    } catch (ParseException e) {
      throw new SemanticException(e);
    }
  }
}

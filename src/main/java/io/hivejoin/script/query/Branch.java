package io.hivejoin.script.query;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.HintParser;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** A {@code SELECT} with its clauses and its destination. A multi-insert has several. */
public final class Branch {
  // Any other function may be an aggregate, or give several rows.
  private static final Set<String> SCALARS =
      Set.of(
          "",
          "coalesce",
          "nvl",
          "if",
          "when",
          "case",
          "in",
          "between",
          "isnull",
          "isnotnull",
          "concat",
          "concat_ws",
          "upper",
          "lower",
          "trim",
          "substr",
          "length",
          "round",
          "abs",
          "year",
          "month",
          "day",
          "datediff");

  final Node insert;

  Branch(Node insert) {
    this.insert = insert;
  }

  Node destination() {
    return insert.child(0);
  }

  Node select() {
    return insert.child(1);
  }

  /** Returns the table that its rows go to. */
  public Optional<TableName> table() {
    return destination().find(HiveParser.TOK_TAB).map(table -> TableName.of(table.child(0)));
  }

  /** Returns whether its rows go to the caller, or to the query around it. */
  boolean givesRows() {
    return destination().all(HiveParser.TOK_TMP_FILE).findAny().isPresent();
  }

  List<Node> items() {
    return select().children(HiveParser.TOK_SELEXPR).toList();
  }

  /** Returns the conditions that AND connects in its {@code WHERE} clause. */
  public List<Node> conditions() {
    return insert
        .find(HiveParser.TOK_WHERE)
        .map(where -> where.child(0).operands(HiveParser.KW_AND))
        .orElse(List.of());
  }

  /** Returns the names in its {@code MAPJOIN} hints. */
  public List<String> hinted() {
    return select()
        .children(HiveParser.QUERY_HINT)
        .flatMap(hints -> Trees.ofHints(hints.name()).stream())
        .flatMap(hints -> hints.all(HintParser.TOK_HINT))
        .filter(hint -> hint.child(0).is(HintParser.TOK_MAPJOIN))
        .flatMap(hint -> hint.children(HintParser.TOK_HINTARGLIST))
        .flatMap(names -> names.children().stream())
        .map(Node::name)
        .toList();
  }

  /** Returns whether it surely gives one row for each row that meets its conditions. */
  public boolean isRowwise() {
    return select().is(HiveParser.TOK_SELECT)
        && insert.children().stream().skip(2).allMatch(clause -> clause.is(HiveParser.TOK_WHERE))
        && select().all().allMatch(Branch::isScalar);
  }

  private static boolean isScalar(Node node) {
    // The function of a cast is its type.
    return !node.is(
            HiveParser.TOK_WINDOWSPEC, HiveParser.TOK_SUBQUERY_EXPR, HiveParser.TOK_TRANSFORM)
        && (SCALARS.contains(node.function())
            || StringUtils.startsWithAny(node.function(), "hj_", "tok_"));
  }

  boolean keepsEachRow(boolean grouped) {
    return grouped
        ? insert.children().stream().skip(2).allMatch(clause -> clause.is(HiveParser.TOK_GROUPBY))
        : isRowwise() && conditions().isEmpty();
  }

  /**
   * Returns its calls of {@code SUM} and {@code AVG} that take each row, as repeated rows change
   * those.
   */
  public List<Node> sums() {
    return Stream.concat(Stream.of(select()), insert.children(HiveParser.TOK_HAVING))
        .flatMap(Branch::outsideSubqueries)
        .filter(
            node ->
                node.is(HiveParser.TOK_FUNCTION) && Set.of("sum", "avg").contains(node.function()))
        .filter(call -> call.children().size() == 2)
        .toList();
  }

  static Stream<Node> outsideSubqueries(Node node) {
    return node.allAbove(HiveParser.TOK_QUERY);
  }
}

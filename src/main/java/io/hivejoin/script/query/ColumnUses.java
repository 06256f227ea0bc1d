package io.hivejoin.script.query;

import static java.util.Objects.requireNonNull;

import io.hivejoin.text.Dates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** What a statement does with the columns of tables, as far as that depends on their types. */
public final class ColumnUses {
  /** What a use takes a column's values for. */
  public enum Kind {
    /** It computes with them, so a word would become NULL. */
    NUMBER,
    /** It takes them for dates. */
    DATE,
    /** It orders them, or compares them with a number, so their spelling counts. */
    VALUE
  }

  /** One use of a column, in the given expression. */
  public record Use(Kind kind, Column.Origin column, Node place) {}

  private static final Set<String> ON_NUMBERS =
      Set.of(
          "sum",
          "avg",
          "round",
          "bround",
          "floor",
          "ceil",
          "ceiling",
          "abs",
          "sign",
          "sqrt",
          "exp",
          "ln",
          "log",
          "log10",
          "log2",
          "pow",
          "power",
          "pmod",
          "mod",
          "negative",
          "stddev",
          "stddev_pop",
          "stddev_samp",
          "std",
          "variance",
          "var_pop",
          "var_samp",
          "corr",
          "covar_pop",
          "covar_samp",
          "percentile",
          "percentile_approx",
          "percentile_cont",
          "format_number");
  private static final Set<String> ON_VALUES = Set.of("max", "min", "greatest", "least");
  private static final Set<String> ON_DATES =
      Set.of(
          "year",
          "quarter",
          "month",
          "day",
          "dayofmonth",
          "dayofweek",
          "weekofyear",
          "datediff",
          "date_add",
          "date_sub",
          "date_format",
          "to_date",
          "add_months",
          "months_between",
          "last_day",
          "next_day");

  private final Names names;
  private final List<Use> uses = new ArrayList<>();
  private final List<List<Column.Origin>> compared = new ArrayList<>();

  public ColumnUses(ParsedStatement statement, Names names) {
    this.names = names;
    for (Block block : statement.blocks()) {
      for (Join join : block.joins()) {
        join.on().forEach(on -> visit(on, block, node -> names.condition(node, block, join)));
        join.using()
            .forEach(
                column ->
                    compare(
                        block.relations().stream()
                            .flatMap(
                                relation ->
                                    names.among(List.of(relation), column, block).stream())));
      }
      block
          .branches()
          .forEach(branch -> visit(branch.insert, block, node -> names.expression(node, block)));
    }
  }

  private void visit(Node clause, Block block, Function<Node, Expression> expression) {
    Branch.outsideSubqueries(clause)
        .forEach(
            node -> {
              List<Node> operands =
                  node.function().isEmpty()
                      ? node.children()
                      : node.children().subList(1, node.children().size());
              Supplier<Stream<Reference>> columns =
                  () ->
                      operands.stream()
                          .flatMap(operand -> expression.apply(operand).passedOn().stream());
              // The later argument of these is a count.
              boolean firstAlone =
                  StringUtils.equalsAny(node.function(), "date_add", "date_sub", "add_months");
              kindOf(node, operands)
                  .ifPresent(
                      kind ->
                          originsOf(
                                  firstAlone
                                      ? expression.apply(operands.get(0)).passedOn().stream()
                                      : columns.get())
                              .forEach(column -> uses.add(new Use(kind, column, node))));
              if (node.is(HiveParser.TOK_NULLS_FIRST, HiveParser.TOK_NULLS_LAST)) {
                originsOfResult(node.child(0), block)
                    .forEach(column -> uses.add(new Use(Kind.VALUE, column, node)));
              } else if (node.is(HiveParser.EQUAL, HiveParser.EQUAL_NS, HiveParser.NOTEQUAL)) {
                compare(columns.get());
              } else if (node.is(HiveParser.TOK_SUBQUERY_EXPR) && node.children().size() > 2) {
                List<Column> given =
                    names
                        .outputOf(requireNonNull(block.subqueries.get(node.child(1))))
                        .orElse(List.of());
                compared.add(
                    Stream.concat(
                            originsOf(columns.get()),
                            given.stream().flatMap(column -> column.origins().stream()))
                        .toList());
              }
            });
  }

  private static Optional<Kind> kindOf(Node node, List<Node> operands) {
    boolean orders =
        node.is(
                HiveParser.LESSTHAN,
                HiveParser.LESSTHANOREQUALTO,
                HiveParser.GREATERTHAN,
                HiveParser.GREATERTHANOREQUALTO)
            || node.function().equals("between");
    boolean equates =
        node.is(HiveParser.EQUAL, HiveParser.EQUAL_NS, HiveParser.NOTEQUAL)
            || node.function().equals("in");
    boolean withNumber = operands.stream().anyMatch(ColumnUses::isNumber);
    boolean withInterval =
        operands.stream()
            .anyMatch(
                operand ->
                    operand.isWritten()
                        && StringUtils.startsWithIgnoreCase(operand.text(), "interval"));
    if (node.is(
        HiveParser.PLUS,
        HiveParser.MINUS,
        HiveParser.STAR,
        HiveParser.DIVIDE,
        HiveParser.DIV,
        HiveParser.MOD)) {
      return Optional.of(withInterval ? Kind.DATE : Kind.NUMBER);
    }
    if (ON_NUMBERS.contains(node.function()) || (orders && withNumber)) {
      return Optional.of(Kind.NUMBER);
    }
    if (ON_DATES.contains(node.function())
        || ((orders || equates) && operands.stream().anyMatch(ColumnUses::isDate))) {
      return Optional.of(Kind.DATE);
    }
    return Optional.of(Kind.VALUE)
        .filter(kind -> orders || ON_VALUES.contains(node.function()) || (equates && withNumber));
  }

  private static boolean isNumber(Node node) {
    return node.is(HiveParser.Number, HiveParser.IntegralLiteral, HiveParser.NumberLiteral)
        || (node.is(HiveParser.MINUS) && node.children().size() == 1 && isNumber(node.child(0)));
  }

  private static boolean isDate(Node node) {
    return node.is(HiveParser.TOK_DATELITERAL, HiveParser.TOK_TIMESTAMPLITERAL)
        || (node.is(HiveParser.StringLiteral)
            && !StringUtils.isNumeric(node.value())
            && new Dates("").parse(node.value()) != null);
  }

  /** ORDER BY may name a column of the result, by its alias or its position. */
  private Stream<Column.Origin> originsOfResult(Node key, Block block) {
    List<Column> result = names.outputOf(block).orElse(List.of());
    Optional<Column> named =
        key.is(HiveParser.Number)
            ? result.stream().skip(Math.max(0, NumberUtils.toInt(key.name()) - 1)).findFirst()
            : result.stream()
                .filter(
                    column ->
                        key.is(HiveParser.TOK_TABLE_OR_COL)
                            && column.name().equals(key.child(0).name()))
                .findFirst();
    return named
        .map(column -> column.origins().stream())
        .orElseGet(() -> originsOf(names.expression(key, block).passedOn().stream()));
  }

  private void compare(Stream<Reference> columns) {
    compared.add(originsOf(columns).toList());
  }

  private static Stream<Column.Origin> originsOf(Stream<Reference> columns) {
    return columns.flatMap(reference -> reference.column().origins().stream());
  }

  public List<Use> uses() {
    return uses;
  }

  /**
   * Returns the columns that are not text but are compared with one that is, at once or through
   * others.
   */
  public Map<Column.Origin, Column.Origin> comparedWithText() {
    Map<Column.Origin, Column.Origin> partners = new LinkedHashMap<>();
    for (int known = -1; known < partners.size(); ) {
      known = partners.size();
      for (List<Column.Origin> group : compared) {
        group.stream()
            .filter(column -> column.isText() || partners.containsKey(column))
            .findFirst()
            .ifPresent(
                text ->
                    group.stream()
                        .filter(column -> !column.isText())
                        .forEach(
                            column ->
                                partners.putIfAbsent(column, partners.getOrDefault(text, text))));
      }
    }
    return partners;
  }
}

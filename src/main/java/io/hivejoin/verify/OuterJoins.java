package io.hivejoin.verify;

import static io.hivejoin.verify.Terms.ONE;
import static io.hivejoin.verify.Terms.TRUE;
import static io.hivejoin.verify.Terms.and;
import static io.hivejoin.verify.Terms.named;
import static io.hivejoin.verify.Terms.onlyIf;
import static io.hivejoin.verify.Terms.times;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.hivejoin.script.Hql;
import io.hivejoin.script.query.Edits;
import io.hivejoin.script.query.Expression;
import io.hivejoin.script.query.Join;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * States a chain of joins as outer joins, in CTEs, so that no row is lost before it is counted. A
 * row that the user's join would drop goes on as a dead one, which matches nothing more.
 *
 * <p>Join {@code j} counts from 1. Each row that enters it gets a number, and {@code hj_again} then
 * marks all but one of the rows that come of it. If the right sides are grouped, a row carries a
 * weight instead of being repeated, so a join of any fan-out is counted at once.
 */
final class OuterJoins {
  final Cargo cargo;
  private final List<JoinChain.Link> links;
  private final JoinChain chain;
  private final AuditQuery.Form form;

  private final Set<Integer> numbered = new HashSet<>();

  OuterJoins(JoinChain chain, AuditQuery.Form form) {
    this.chain = chain;
    this.links = chain.links();
    this.form = form;
    cargo = new Cargo(links);
  }

  /** Returns the column that numbers the rows of a source. */
  String rowNumber(int source) {
    numbered.add(source);
    return "hj_row_" + source;
  }

  boolean isGrouped(int j) {
    return form.grouped().contains(link(j));
  }

  private JoinChain.Link link(int j) {
    return links.get(j - 1);
  }

  /** Returns the condition that a row after join {@code j} is one of the user's. */
  String alive(int j) {
    if (j == 0) {
      return form.countsFiltered() && !chain.firstFilters.isEmpty() ? "hj_wanted" : TRUE;
    }
    Join.Kind kind = link(j).join().kind();
    String alive =
        and(
            entered(j),
            kind.keepsUnmatchedLeft() ? TRUE : matched(j),
            kind == Join.Kind.SEMI ? "NOT " + again(j) : TRUE);
    return kind.keepsUnmatchedRight() && !alive.equals(TRUE)
        ? "(" + added(j) + " OR " + alive + ")"
        : alive;
  }

  /**
   * Returns the condition that a row was alive before join {@code j}. It travels as a column, since
   * Hive computes an AND of more than two terms row by row.
   */
  String entered(int j) {
    return alive(j - 1).equals(TRUE) ? TRUE : "hj_enters_" + j;
  }

  String matched(int j) {
    int key = Iterables.indexOf(link(j).keys(), equality -> !equality.nullMatches());
    return "(" + (key < 0 ? rowNumber(link(j).source()) : rightKey(j, key)) + " IS NOT NULL)";
  }

  String again(int j) {
    return "hj_again_" + j;
  }

  /**
   * Returns the condition that a row is a right one without a partner. Its other marks are NULL.
   */
  String added(int j) {
    return "hj_id_" + j + " IS NULL";
  }

  /** Returns the condition that a row is the one that stands for a row after join {@code j}. */
  String once(int j) {
    return and(
        IntStream.rangeClosed(j + 1, links.size())
            .mapToObj(later -> "NOT " + again(later))
            .toArray(String[]::new));
  }

  /** Returns {@link #once} for a row of the first table, as far as join {@code j}, in two terms. */
  String firstOfItsRow(int j) {
    return and(j > 1 ? "hj_first_" + j : TRUE, "NOT " + again(j));
  }

  /** Returns for how many of the user's rows a row after join {@code j} stands. */
  String weight(int j) {
    return j == 0 ? copies(0) : times(weight(j - 1), copies(j));
  }

  /**
   * Returns for how many rows of its own source the part of a row stands that join {@code j}
   * brought.
   */
  String copies(int j) {
    if (j == 0) {
      return form.weight()
          .map(column -> "COALESCE(" + cargo.carry(new Expression(column)) + ", 1)")
          .orElse(ONE);
    }
    return isGrouped(j) && link(j).join().kind() != Join.Kind.SEMI
        ? "COALESCE(hj_n_" + j + ", 1)"
        : ONE;
  }

  /** Returns the left key of a join as one text. */
  String keyText(int j) {
    return Hql.joined(
        IntStream.range(0, link(j).keys().size())
            .mapToObj(key -> "CAST(" + leftKey(j, key) + " AS STRING)")
            .toList());
  }

  private String leftKey(int j, int key) {
    Expression left = link(j).keys().get(key).left();
    return left.column().isPresent() ? cargo.carry(left) : "hj_left_" + j + "_" + key;
  }

  private String rightKey(int j, int key) {
    Expression right = link(j).keys().get(key).right();
    return right.column().isPresent() ? cargo.carry(right) : "hj_right_" + j + "_" + key;
  }

  /** Returns the CTEs, the user's first. Call it last: they carry what was asked for until then. */
  List<String> commonTables(Edits edits) {
    List<String> joins = IntStream.rangeClosed(1, links.size()).mapToObj(this::join).toList();
    List<String> tables = new ArrayList<>(usersTables(edits));
    tables.add(named("hj_after_0", first(edits)));
    for (int j = 1; j <= links.size(); j++) {
      tables.add(named("hj_lookup_" + j, right(j, edits)));
      String repeated = mayRepeat(j) ? "hj_again(hj_id_" + j + ")" : "FALSE";
      tables.add(
          named(
              "hj_after_" + j,
              "SELECT l.*, r.*, " + repeated + " AS " + again(j) + "\n    " + joins.get(j - 1)));
    }
    return tables;
  }

  private boolean mayDrop(int j) {
    return !link(j).join().kind().keepsUnmatchedLeft();
  }

  /** Returns whether any join may give several rows for one that enters it. */
  boolean mayRepeat() {
    // The joins themselves ask for columns.
    IntStream.rangeClosed(1, links.size()).forEach(this::join);
    return IntStream.rangeClosed(1, links.size()).anyMatch(this::mayRepeat);
  }

  /** A side that is grouped by its keys alone has one row for each, unless Hive converts them. */
  private boolean mayRepeat(int j) {
    JoinChain.Link link = link(j);
    return !isGrouped(j)
        || link.join().kind().keepsUnmatchedRight()
        || cargo.exceedsKeys(j)
        || !link.keys().stream().allMatch(Expression.Equality::needsNoConversion);
  }

  List<String> usersTables(Edits edits) {
    return chain.block.commonTables().stream().map(table -> edits.of(table.span())).toList();
  }

  String lastTable() {
    return "hj_after_" + links.size();
  }

  private String first(Edits edits) {
    List<String> items = new ArrayList<>();
    cargo.columnsOf(0).forEach((name, value) -> items.add(value + " AS " + name));
    if (numbered.contains(0)) {
      items.add("hj_row() AS " + rowNumber(0));
    }
    boolean marks = !alive(0).equals(TRUE);
    if (marks) {
      items.add("COALESCE(" + asWritten(chain.firstFilters, edits) + ", FALSE) AS " + alive(0));
    }
    return "SELECT "
        + String.join(", ", items)
        + "\n    "
        + from(0, marks ? List.of() : chain.firstFilters, edits);
  }

  private Map<String, String> rightColumns(int j, Edits edits) {
    JoinChain.Link link = link(j);
    Map<String, String> columns = cargo.columnsOf(link.source());
    for (int key = 0; key < link.keys().size(); key++) {
      columns.putIfAbsent(rightKey(j, key), link.keys().get(key).right().text(edits));
    }
    if (!cargo.settledIn(j).isEmpty()) {
      columns.put(Cargo.flag(j), "COALESCE(" + asWritten(cargo.settledIn(j), edits) + ", FALSE)");
    }
    return columns;
  }

  /** Returns the query of a right side before any grouping. */
  String rightRows(int j, Edits edits) {
    return "SELECT "
        + rightColumns(j, edits).entrySet().stream()
            .map(column -> column.getValue() + " AS " + column.getKey())
            .collect(joining(", "))
        + "\n    "
        + from(link(j).source(), link(j).rightFilters(), edits);
  }

  private String right(int j, Edits edits) {
    JoinChain.Link link = link(j);
    String names = String.join(", ", rightColumns(j, edits).keySet());
    String rows = rightRows(j, edits);
    if (form.narrowed().contains(link)) {
      rows =
          "SELECT r.* FROM ("
              + rows
              + ") r\n    LEFT SEMI JOIN hj_after_0 l ON "
              + String.join(" AND ", equalKeys(j));
    }
    if (isGrouped(j) || link.join().kind() == Join.Kind.SEMI) {
      rows =
          "SELECT "
              + names
              + ", COUNT(*) AS hj_n_"
              + j
              + " FROM ("
              + rows
              + ") listed\n    GROUP BY "
              + names;
    }
    return numbered.contains(link.source())
        ? "SELECT *, hj_row() AS " + rowNumber(link.source()) + " FROM (" + rows + ") unnumbered"
        : rows;
  }

  private List<String> equalKeys(int j) {
    return IntStream.range(0, link(j).keys().size())
        .mapToObj(
            key ->
                "l."
                    + leftKey(j, key)
                    + (link(j).keys().get(key).nullMatches() ? " <=> r." : " = r.")
                    + rightKey(j, key))
        .toList();
  }

  private String join(int j) {
    JoinChain.Link link = link(j);
    String alive = entered(j).equals(TRUE) ? TRUE : "l." + entered(j);
    StringBuilder left = new StringBuilder("SELECT *, hj_row() AS hj_id_" + j);
    List<String> conditions = new ArrayList<>(equalKeys(j));
    for (int key = 0; key < link.keys().size(); key++) {
      Expression.Equality equality = link.keys().get(key);
      if (equality.left().column().isEmpty()) {
        left.append(", ")
            .append(onlyIf(alive(j - 1), cargo.carry(equality.left())))
            .append(" AS ")
            .append(leftKey(j, key));
      }
    }
    // Rows that only the first filter has dropped may match, which keeps the join a simple one.
    if (IntStream.range(1, j).anyMatch(this::mayDrop)) {
      conditions.add(alive);
    }
    link.others()
        .forEach(
            condition ->
                conditions.add(
                    onlyIf(
                        alive,
                        cargo.carry(
                            condition, column -> column.source() == link.source() ? "r." : "l."))));
    if (!alive.equals(TRUE)) {
      left.append(", ").append(alive(j - 1)).append(" AS ").append(entered(j));
    }
    if (j > 1) {
      left.append(", ").append(firstOfItsRow(j - 1)).append(" AS hj_first_").append(j);
    }
    return "FROM ("
        + left
        + " FROM hj_after_"
        + (j - 1)
        + ") l\n    "
        + (link.join().kind().keepsUnmatchedRight() ? "FULL" : "LEFT")
        + " JOIN hj_lookup_"
        + j
        + " r ON "
        + and(conditions.toArray(String[]::new));
  }

  /** Returns a source as the user wrote it, with conditions on it alone. */
  String from(int source, List<Expression> filters, Edits edits) {
    return "FROM "
        + edits.of(chain.block.sources().get(source).node().span())
        + (filters.isEmpty() ? "" : " WHERE " + asWritten(filters, edits));
  }

  private static String asWritten(Collection<Expression> conditions, Edits edits) {
    return conditions.stream()
        .map(condition -> "(" + condition.text(edits) + ")")
        .collect(joining(" AND "));
  }
}

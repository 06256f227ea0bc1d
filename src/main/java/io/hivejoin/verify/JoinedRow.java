package io.hivejoin.verify;

import static io.hivejoin.verify.Terms.ONE;
import static io.hivejoin.verify.Terms.TRUE;
import static io.hivejoin.verify.Terms.and;
import static io.hivejoin.verify.Terms.times;

import com.google.common.collect.Iterables;
import io.hivejoin.script.Hql;
import io.hivejoin.script.query.Expression;
import io.hivejoin.script.query.Join;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What can be asked of a row of {@link OuterJoins}, as HiveQL.
 *
 * <p>Join {@code j} counts from 1. Each row that enters it gets a number, and {@code hj_again} then
 * marks all but one of the rows that come of it. If a right side is grouped, a row carries a weight
 * instead of being repeated, so a join of any fan-out is counted at once.
 */
final class JoinedRow {
  final Cargo cargo;
  private final JoinChain chain;
  private final AuditQuery.Form form;
  private final Set<Integer> numbered = new HashSet<>();

  JoinedRow(JoinChain chain, AuditQuery.Form form) {
    this.chain = chain;
    this.form = form;
    cargo = new Cargo(chain.links());
  }

  /** Returns the column that numbers the rows of a source. */
  String rowNumber(int source) {
    numbered.add(source);
    return "hj_row_" + source;
  }

  boolean isNumbered(int source) {
    return numbered.contains(source);
  }

  boolean isGrouped(int j) {
    return form.grouped().contains(link(j));
  }

  private JoinChain.Link link(int j) {
    return chain.links().get(j - 1);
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
        IntStream.rangeClosed(j + 1, chain.links().size())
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

  String leftKey(int j, int key) {
    Expression left = link(j).keys().get(key).left();
    return left.column().isPresent() ? cargo.carry(left) : "hj_left_" + j + "_" + key;
  }

  String rightKey(int j, int key) {
    Expression right = link(j).keys().get(key).right();
    return right.column().isPresent() ? cargo.carry(right) : "hj_right_" + j + "_" + key;
  }
}

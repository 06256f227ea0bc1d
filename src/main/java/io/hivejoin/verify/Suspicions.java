package io.hivejoin.verify;

import static io.hivejoin.verify.Terms.and;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.hivejoin.script.query.Expression;
import io.hivejoin.script.query.Join;
import io.hivejoin.script.query.Reference;
import io.hivejoin.text.Excerpt;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The two mistakes that a block may make with its joins. Each is a warning only if rows show it.
 */
final class Suspicions {
  /** Takes the rows that met each of its conditions, and is proved if there are some for each. */
  private record Suspicion(List<String> conditions, LongFunction<String> warning) {}

  private final JoinChain chain;
  private final OuterJoins joins;
  private final JoinedRow row;
  private final int last;
  private final List<Suspicion> all = new ArrayList<>();
  // For each source that is summed, the condition that a row counts.
  private final Map<Integer, String> marks = new LinkedHashMap<>();

  Suspicions(JoinChain chain, OuterJoins joins) {
    this.chain = chain;
    this.joins = joins;
    row = joins.row;
    last = chain.links().size();
    if (chain.gaps().isEmpty() && chain.block.branches().size() == 1) {
      IntStream.rangeClosed(1, last).forEach(this::ofUndoneLeftJoin);
      if (chain.lastFilters.stream().allMatch(JoinChain::isPlain)) {
        chain.block.branches().get(0).sums().stream()
            .map(call -> chain.names.expression(call, chain.block))
            .collect(
                Collectors.toMap(
                    Expression::toString, sum -> sum, (one, same) -> one, LinkedHashMap::new))
            .values()
            .forEach(this::ofRowsSummedTwice);
      }
    }
  }

  private void ofUndoneLeftJoin(int j) {
    JoinChain.Link link = chain.links().get(j - 1);
    List<Expression> conditions =
        chain.lastFilters.stream()
            .filter(
                condition ->
                    JoinChain.isPlain(condition) && condition.sources().contains(link.source()))
            .toList();
    if (link.join().kind() == Join.Kind.LEFT && !conditions.isEmpty()) {
      all.add(
          new Suspicion(
              List.of(and(row.alive(last), "NOT " + row.matched(j), "NOT " + met(conditions))),
              rows ->
                  String.format(
                      Locale.ROOT,
                      "WHERE %s dropped %,d row%s that LEFT JOIN %s had kept; to keep such rows, move the condition into ON",
                      Excerpt.of(
                          conditions.stream().map(Expression::toString).collect(joining(" AND "))),
                      rows,
                      rows == 1 ? "" : "s",
                      chain.block.nameOf(link.join()))));
    }
  }

  private String met(List<Expression> conditions) {
    return "COALESCE(" + Terms.onlyIf(row.alive(last), row.cargo.carryAll(conditions)) + ", FALSE)";
  }

  /**
   * A product of two tables' columns rightly repeats the rows of one, and a condition on another
   * table may choose one of the repeated rows.
   */
  private void ofRowsSummedTwice(Expression sum) {
    Set<Integer> summed =
        sum.values().stream().map(Reference::source).collect(Collectors.toCollection(TreeSet::new));
    if (JoinChain.isPlain(sum) && !summed.isEmpty() && summed.equals(sum.sources())) {
      String tables =
          summed.stream()
              .map(source -> chain.block.sources().get(source).relation().name())
              .collect(joining(" and "));
      all.add(
          new Suspicion(
              summed.stream().map(this::repeats).toList(),
              rows ->
                  Excerpt.of(sum.toString())
                      + " counted rows of "
                      + tables
                      + " more than once, as the joins repeat them"));
    }
  }

  private String repeats(int source) {
    String counts = chain.lastFilters.isEmpty() ? row.alive(last) : met(chain.lastFilters);
    marks.put(source, counts);
    int j = 1 + Iterables.indexOf(chain.links(), link -> link.source() == source);
    // The mark is NULL for a row that does not count.
    return "(hj_twice_"
        + source
        + " OR (NOT hj_twice_"
        + source
        + " AND "
        + row.weight(last)
        + " > "
        + row.copies(j)
        + "))";
  }

  /** Returns the further columns that the conditions need. */
  List<String> marks() {
    return marks.entrySet().stream()
        .map(mark -> isSeenBefore(mark.getKey(), mark.getValue()) + " AS hj_twice_" + mark.getKey())
        .toList();
  }

  private String isSeenBefore(int source, String counts) {
    return source == 0 && !joins.mayRepeat()
        ? Terms.onlyIf(counts, "FALSE")
        : "hj_again(" + Terms.onlyIf(counts, row.rowNumber(source)) + ")";
  }

  List<String> conditions() {
    return all.stream().flatMap(suspicion -> suspicion.conditions().stream()).distinct().toList();
  }

  /** Takes the rows that met each of the {@link #conditions}. */
  List<String> warnings(List<Long> counts) {
    List<String> conditions = conditions();
    List<String> warnings = new ArrayList<>();
    for (Suspicion suspicion : all) {
      long rows =
          suspicion.conditions().stream()
              .mapToLong(condition -> counts.get(conditions.indexOf(condition)))
              .min()
              .orElse(0);
      if (rows > 0) {
        warnings.add(suspicion.warning().apply(rows));
      }
    }
    return warnings;
  }
}

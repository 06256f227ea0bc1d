package io.hivejoin.verify;

import static io.hivejoin.verify.Terms.and;

import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.hivejoin.script.query.Expression;
import io.hivejoin.script.query.Join;
import io.hivejoin.script.query.Reference;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the rows of {@link OuterJoins} carry from their tables: just what has been asked for. */
final class Cargo {
  private final List<JoinChain.Link> links;
  private final Map<Reference, String> carried = new LinkedHashMap<>();
  private final SetMultimap<Integer, Expression> settled = LinkedHashMultimap.create();

  Cargo(List<JoinChain.Link> links) {
    this.links = links;
  }

  /** Returns an expression over the last CTE, which then carries its columns. */
  String carry(Expression expression) {
    return carry(expression, column -> "");
  }

  String carry(Expression expression, Function<Reference, String> qualifier) {
    String text =
        expression.text(
            column ->
                qualifier.apply(column)
                    + carried.computeIfAbsent(column, added -> "hj_c" + (carried.size() + 1)));
    return expression.column().isPresent() ? text : "(" + text + ")";
  }

  /**
   * Returns conditions over the last CTE. Those on one side of an inner join are settled in that
   * side, as Hive itself would, so that it need not carry their columns.
   */
  String carryAll(List<Expression> conditions) {
    Set<String> carriedConditions = new LinkedHashSet<>();
    for (Expression condition : conditions) {
      int j =
          1 + Iterables.indexOf(links, link -> condition.sources().equals(Set.of(link.source())));
      if (j > 0
          && links.get(j - 1).join().kind() == Join.Kind.INNER
          && links.stream().noneMatch(link -> link.join().kind().keepsUnmatchedRight())) {
        settled.put(j, condition);
        carriedConditions.add(flag(j));
      } else {
        carriedConditions.add(carry(condition));
      }
    }
    return and(carriedConditions.toArray(String[]::new));
  }

  /** Returns the names of all columns that a join may have to hold. */
  Set<String> heldColumns() {
    return Stream.concat(
            carried.keySet().stream(),
            links.stream()
                .flatMap(link -> link.keys().stream())
                .flatMap(key -> key.right().references().stream()))
        .map(reference -> reference.column().name())
        .collect(Collectors.toSet());
  }

  /** Returns the HiveQL of each column of a source, by its name in the audit. */
  Map<String, String> columnsOf(int source) {
    Map<String, String> columns = new LinkedHashMap<>();
    carried.forEach(
        (column, name) -> {
          if (column.source() == source) {
            columns.put(name, column.hql());
          }
        });
    return columns;
  }

  /** Returns the conditions that the right side of join {@code j} settles in its {@link #flag}. */
  Set<Expression> settledIn(int j) {
    return settled.get(j);
  }

  static String flag(int j) {
    return "hj_meets_" + j;
  }

  /** Returns whether the right side of join {@code j} brings anything but its keys. */
  boolean exceedsKeys(int j) {
    return settled.containsKey(j) || hasValues(j);
  }

  /** Returns whether it brings a column besides its keys and its flag. */
  boolean hasValues(int j) {
    JoinChain.Link link = links.get(j - 1);
    List<Reference> keys =
        link.keys().stream().flatMap(key -> key.right().references().stream()).toList();
    return carried.keySet().stream()
        .anyMatch(column -> column.source() == link.source() && !keys.contains(column));
  }
}

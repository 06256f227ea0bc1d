package io.hivejoin.verify;

import io.hivejoin.script.query.Expression;
import io.hivejoin.script.query.Join;
import io.hivejoin.script.query.Reference;
import io.hivejoin.script.query.Uniqueness;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The three kinds of data on which joins go wrong. */
public enum Hazard {
  UNMATCHED_ROW("an unmatched row"),
  REPEATED_KEY("a repeated key"),
  NULL_KEY("a NULL key");

  private final String words;

  Hazard(String words) {
    this.words = words;
  }

  /** Returns whether a join met it. A row with a NULL key does not count as an unmatched one. */
  public boolean isIn(Account.Step step) {
    return switch (this) {
      case UNMATCHED_ROW -> step.unmatched() > step.nullKeys();
      case REPEATED_KEY -> step.extra() > 0;
      case NULL_KEY -> step.nullKeys() > 0;
    };
  }

  /** Returns whether the statement's form shows that no data can bring it to a join. */
  public boolean isRuledOut(JoinChain chain, JoinChain.Link link) {
    return switch (this) {
      case UNMATCHED_ROW -> false;
      case REPEATED_KEY ->
          link.join().kind() == Join.Kind.SEMI
              || Uniqueness.holds(
                  link.join().right(),
                  link.keys().stream()
                      .flatMap(key -> key.right().column().stream())
                      .map(key -> key.column().name())
                      .collect(Collectors.toSet()),
                  chain.names);
      case NULL_KEY ->
          link.keys().stream()
              .allMatch(
                  key -> key.left().column().filter(neverNull(chain, link)::contains).isPresent());
    };
  }

  /** Returns the columns that a filter or an inner join has cleared of NULLs before a join. */
  private static List<Reference> neverNull(JoinChain chain, JoinChain.Link link) {
    List<JoinChain.Link> earlier = chain.links().subList(0, chain.links().indexOf(link));
    if (earlier.stream().anyMatch(before -> before.join().kind().keepsUnmatchedRight())) {
      return List.of();
    }
    Stream<Reference> filtered =
        chain.firstFilters.stream()
            .filter(Expression::rejectsNull)
            .map(filter -> filter.references().stream().distinct().toList())
            .filter(columns -> columns.size() == 1)
            .flatMap(List::stream);
    Stream<Reference> matched =
        earlier.stream()
            .filter(before -> !before.join().kind().keepsUnmatchedLeft())
            .flatMap(before -> before.keys().stream())
            .filter(key -> !key.nullMatches())
            .flatMap(key -> Stream.of(key.left(), key.right()))
            .flatMap(side -> side.column().stream());
    return Stream.concat(filtered, matched).toList();
  }

  @Override
  public String toString() {
    return words;
  }
}

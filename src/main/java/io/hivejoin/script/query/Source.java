package io.hivejoin.script.query;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One operand of a join: a relation, with any lateral views on it. */
public record Source(Node node, List<Relation> relations) {
  public Relation relation() {
    return relations.get(0);
  }

  public List<TableName> tablesBelow() {
    return relations.stream()
        .flatMap(relation -> relation.tablesBelow().stream())
        .distinct()
        .toList();
  }

  /** Returns what would make its rows differ from one reading to the next. */
  public Optional<String> chance() {
    return Stream.concat(
            Stream.of(node),
            relations.stream()
                .flatMap(Relation::all)
                .flatMap(relation -> relation.blocks.stream())
                .map(block -> block.query))
        .flatMap(part -> Chance.in(part).stream())
        .findFirst();
  }

  /**
   * Returns whether it has one row for each row of its one table; with {@code grouped}, whether it
   * would but for a {@code GROUP BY}.
   */
  public boolean keepsEachRow(boolean grouped) {
    if (relations.size() > 1 || relation().blocks.size() > 1 || chance().isPresent()) {
      return false;
    }
    return relation().blocks.stream()
        .allMatch(
            block ->
                block.sources().size() == 1
                    && block.branches().get(0).keepsEachRow(grouped)
                    && block.sources().get(0).keepsEachRow(grouped));
  }
}

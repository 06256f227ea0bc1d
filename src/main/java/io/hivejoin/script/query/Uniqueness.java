package io.hivejoin.script.query;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Tells from a query's form that no two of its rows agree in some columns. */
public final class Uniqueness {
  private Uniqueness() {}

  /** Knows {@code DISTINCT} and a plain {@code GROUP BY}; anything else may repeat. */
  public static boolean holds(Source source, Set<String> columns, Names names) {
    Relation relation = source.relation();
    if (source.relations().size() > 1 || relation.blocks.size() != 1) {
      return false;
    }
    Branch branch = relation.blocks.get(0).branches().get(0);
    List<Column> output = names.columnsOf(relation).orElse(List.of());
    List<Node> items = branch.items();
    if (branch.select().is(HiveParser.TOK_SELECTDI)) {
      return !output.isEmpty() && output.stream().map(Column::name).allMatch(columns::contains);
    }
    if (output.size() != items.size()) {
      return false;
    }
    List<String> keys =
        IntStream.range(0, items.size())
            .filter(place -> columns.contains(output.get(place).name()))
            .mapToObj(place -> items.get(place).child(0).text())
            .toList();
    return branch
        .insert
        .find(HiveParser.TOK_GROUPBY)
        .filter(
            groups ->
                groups.children().stream()
                    .allMatch(group -> keys.stream().anyMatch(group.text()::equalsIgnoreCase)))
        .isPresent();
  }
}

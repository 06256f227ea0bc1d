package io.hivejoin.script.query;

import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Tells which columns a statement cannot be reading, by the names that it holds. */
public final class NamedColumns {
  private final Set<String> names;
  private final boolean takesAll;

  public NamedColumns(ParsedStatement statement) {
    names =
        statement.blocks().stream()
            .flatMap(block -> block.query.all(HiveParser.Identifier))
            .map(Node::name)
            .collect(Collectors.toSet());
    Set<Node> unread =
        statement.blocks().stream()
            .flatMap(block -> block.query.all(HiveParser.TOK_SUBQUERY_EXPR))
            .filter(subquery -> subquery.child(0).find(HiveParser.KW_EXISTS).isPresent())
            .flatMap(exists -> exists.child(1).children(HiveParser.TOK_INSERT))
            .flatMap(insert -> insert.children(HiveParser.TOK_SELECT))
            .flatMap(Node::all)
            .collect(Collectors.toSet());
    takesAll =
        statement.changesRows()
            || statement.blocks().stream()
                .flatMap(block -> block.query.all())
                .anyMatch(node -> isStar(node) && !unread.contains(node));
  }

  private static boolean isStar(Node node) {
    return node.is(HiveParser.TOK_ALLCOLREF)
        || (node.is(HiveParser.TOK_FUNCTIONSTAR) && !node.child(0).name().equals("count"));
  }

  /** Takes a name in lower case. */
  public boolean mayRead(String column) {
    return takesAll || names.contains(column);
  }
}

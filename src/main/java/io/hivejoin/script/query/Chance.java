package io.hivejoin.script.query;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/**
 * Finds what would make a part of a statement give other rows, or do something again, if it ran
 * twice.
 */
final class Chance {
  private static final Set<String> FUNCTIONS =
      Set.of("rand", "uuid", "shuffle", "surrogate_key", "reflect", "reflect2", "java_method");

  private Chance() {}

  static Optional<String> in(Node part) {
    return part.all().map(Chance::of).filter(cause -> !cause.isEmpty()).findFirst();
  }

  private static String of(Node node) {
    if (FUNCTIONS.contains(node.function())) {
      return node.function().toUpperCase(Locale.ROOT) + "()";
    }
    return switch (node.type()) {
      case HiveParser.TOK_TRANSFORM -> "TRANSFORM";
      case HiveParser.TOK_TABLESPLITSAMPLE -> "TABLESAMPLE";
      case HiveParser.TOK_INSERT ->
          node.find(HiveParser.TOK_LIMIT).isPresent() && node.find(HiveParser.TOK_ORDERBY).isEmpty()
              ? "LIMIT without ORDER BY"
              : "";
      default -> "";
    };
  }
}

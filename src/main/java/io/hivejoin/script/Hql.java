package io.hivejoin.script;

import io.hivejoin.text.LooseKeys;
import java.util.List;
import java.util.Map;

/** Puts users' text into HiveQL so that it stays text. */
public final class Hql {
  private Hql() {}

  public static String literal(String text) {
    return "'" + escape(text) + "'";
  }

  /** Escapes {@code $} too, since Hive replaces variables even inside quotes. */
  static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if ("\\'\"$;`".indexOf(next) >= 0 || Character.isISOControl(next)) {
        escaped.append(String.format("\\u%04x", (int) next));
      } else {
        escaped.append(next);
      }
    }
    return escaped.toString();
  }

  /** Quotes a name. The few characters that Hive cannot have in one become underscores. */
  public static String name(String text) {
    return "`" + text.replaceAll("[`.:,;$\\\\\\p{Cntrl}]", "_") + "`";
  }

  /**
   * Returns the expression for a key of several parts as one text. Only CONCAT of two is
   * vectorized.
   */
  public static String joined(List<String> parts) {
    return parts.stream()
        .reduce(
            (first, second) ->
                "CONCAT(CONCAT(" + first + ", " + literal(LooseKeys.JOINER) + "), " + second + ")")
        .orElseThrow();
  }

  /** Returns each of some properties as {@code 'name' = 'value'}. */
  public static List<String> properties(Map<String, String> properties) {
    return properties.entrySet().stream()
        .map(entry -> literal(entry.getKey()) + " = " + literal(entry.getValue()))
        .toList();
  }
}

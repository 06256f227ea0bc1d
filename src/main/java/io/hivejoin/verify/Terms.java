package io.hivejoin.verify;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;

/** Pieces of an audit's HiveQL, without the parts that change nothing. */
final class Terms {
  static final String TRUE = "TRUE";
  static final String ONE = "1";

  private Terms() {}

  static String named(String name, String query) {
    return name + " AS (\n    " + query + "\n)";
  }

  /** Keeps dead rows from an expression of the user's, which may fail on them. */
  static String onlyIf(String condition, String value) {
    return condition.equals(TRUE) ? value : "IF(" + condition + ", " + value + ", NULL)";
  }

  static String and(String... conditions) {
    return StringUtils.defaultIfEmpty(
        Arrays.stream(conditions)
            .filter(condition -> !condition.equals(TRUE))
            .collect(joining(" AND ")),
        TRUE);
  }

  static String times(String one, String other) {
    return one.equals(ONE) ? other : other.equals(ONE) ? one : one + " * " + other;
  }
}

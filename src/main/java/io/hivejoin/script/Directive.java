package io.hivejoin.script;

import io.hivejoin.error.WrongCallException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** A comment that says something about the statement below it. */
public sealed interface Directive {
  /** {@code @check TABLE unique}: the join with the table multiplies no row. */
  record Unique(String table) implements Directive {}

  /**
   * {@code @check TABLE matched [SHARE%]}: at least this share of the rows finds a partner there.
   */
  record Matched(String table, BigDecimal percent) implements Directive {}

  /** {@code @weight COLUMN}: each row of the first table stands for that many records. */
  record Weight(String column) implements Directive {}

  /** Returns whether a word opens a directive. */
  static boolean isTag(String word) {
    return word.equalsIgnoreCase("@check") || word.equalsIgnoreCase("@weight");
  }

  /** Returns whether a comment is meant as a directive, even a mistyped one. */
  static boolean isOne(String comment) {
    List<String> words = wordsOf(comment);
    return !words.isEmpty() && isTag(words.get(0));
  }

  private static List<String> wordsOf(String comment) {
    String text =
        StringUtils.removeEnd(comment.substring(2), "*/").replace("`", "").toLowerCase(Locale.ROOT);
    return List.of(StringUtils.split(text.replace("%", " % ").replace(';', ' ')));
  }

  /**
   * Reads a comment of either form. {@code where} starts the message about one that is mistyped.
   */
  static Optional<Directive> in(String comment, String where) {
    if (!isOne(comment)) {
      return Optional.empty();
    }
    List<String> words = wordsOf(comment);
    if (words.get(0).equals("@weight")) {
      if (words.size() != 2) {
        throw new WrongCallException(where + "write @weight COLUMN");
      }
      return Optional.of(new Weight(words.get(1)));
    }
    if (words.size() == 3 && words.get(2).equals("unique")) {
      return Optional.of(new Unique(words.get(1)));
    }
    String percent =
        words.size() == 5 && words.get(4).equals("%")
            ? words.get(3)
            : words.size() == 3 ? "100" : "";
    if (!NumberUtils.isParsable(percent)
        || !words.get(2).equals("matched")
        || percent.startsWith("-")
        || NumberUtils.toDouble(percent) > 100) {
      throw new WrongCallException(
          where + "write @check TABLE unique, @check TABLE matched, or @check TABLE matched 99.5%");
    }
    return Optional.of(new Matched(words.get(1), new BigDecimal(percent)));
  }
}

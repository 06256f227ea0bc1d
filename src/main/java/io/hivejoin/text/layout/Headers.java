package io.hivejoin.text.layout;

import io.hivejoin.text.Excerpt;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where in a sample a header may stand, and what one looks like. */
final class Headers {
  /** How many records from the start are searched for a header. */
  static final int REACH = 30;

  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?");
  private static final Pattern IGNORED_IN_NAMES = Pattern.compile("[\\s_\\u00A0\\u3000]|^#");

  private Headers() {}

  /** Returns the first record that passes a test and has only titles above it, or -1. */
  static int first(Sample sample, IntPredicate test) {
    int widestTitle = 0;
    for (int record = 0; record < Math.min(REACH, sample.size()); record++) {
      int filled = sample.filledFields(record);
      if ((record == 0 || filled > widestTitle) && test.test(record)) {
        return record;
      }
      widestTitle = Math.max(widestTitle, filled);
    }
    return -1;
  }

  /** Returns the record that is the header if there is one and its names tell nothing. */
  static int belowTitles(Sample sample) {
    int width = sample.withoutEmptyColumns(sample.commonestWidth(0, 0), 0);
    // A header may leave some cells empty; a title fills the first and few others.
    return Math.max(
        0,
        first(
            sample,
            record -> sample.filledFields(record) * 2 > width || sample.cell(record, 0).isEmpty()));
  }

  static boolean hasNoDigit(Sample sample, int record) {
    return sample.records.recordText(record).chars().noneMatch(Character::isDigit);
  }

  /** Returns whether a record has a word at a place where the records below have numbers only. */
  static boolean standsAboveNumbers(Sample sample, int record, int place) {
    return standsAbove(sample, record, place, value -> NUMBER.matcher(value).matches());
  }

  /**
   * Returns whether a record has a value at a place where those below, at least one, all pass a
   * test.
   */
  static boolean standsAbove(Sample sample, int record, int place, Predicate<String> test) {
    boolean any = false;
    for (int below = record + 1; below < sample.size(); below++) {
      String value = sample.cell(below, place);
      if (!value.isEmpty() && !test.test(value)) {
        return false;
      }
      any |= !value.isEmpty();
    }
    return any && !sample.cell(record, place).isEmpty();
  }

  /** Returns whether a value stands again in any field below a record. */
  static boolean recurs(Sample sample, int record, String value) {
    return IntStream.range(record + 1, sample.size())
        .anyMatch(below -> sample.cells(below).contains(value));
  }

  /** Returns a name without what does not tell names apart: case, spaces and underscores. */
  static String plain(String name) {
    return IGNORED_IN_NAMES.matcher(name).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Returns the places of a name: as typed if it is there, else in any letter case. */
  static int[] placesOf(String name, List<String> header) {
    int[] exact =
        IntStream.range(0, header.size()).filter(place -> header.get(place).equals(name)).toArray();
    return exact.length > 0
        ? exact
        : IntStream.range(0, header.size())
            .filter(place -> header.get(place).equalsIgnoreCase(name))
            .toArray();
  }

  static String list(List<String> names) {
    return Excerpt.of(String.join(", ", names));
  }
}

package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toCollection;

import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Invisibles;
import io.hivejoin.text.NullWords;
import io.hivejoin.text.value.Spellings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Where in a sample a header may stand, and what one looks like. */
final class Headers {
  /** How many records from the start are searched for a header. */
  static final int REACH = 30;

  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?");
  private static final Pattern UNIT_SIGN = Pattern.compile("[\\p{Sc}%℃]");
  private static final Pattern IGNORED_IN_NAMES = Pattern.compile("[\\s_\\u00A0\\u3000]|^#+");

  private Headers() {}

  /** Returns the first record that passes a test and has only titles above it, or -1. */
  static int first(Sample sample, IntPredicate test) {
    int widestTitle = 0;
    int lone = -1;
    for (int record = 0; record < Math.min(REACH, sample.size()); record++) {
      int filled = sample.filledFields(record);
      if ((record == 0 || filled > widestTitle) && test.test(record)) {
        // One word above wider records may be a title, though it is a column's name too.
        if (filled > 1 || sample.cell(record, 0).isEmpty() || sample.commonestWidth(1) == 1) {
          return record;
        }
        lone = record;
      } else if (lone >= 0) {
        break;
      }
      widestTitle = Math.max(widestTitle, filled);
    }
    return lone;
  }

  /** Returns the first record that has all of some names and only titles above it, or -1. */
  static int withNames(Sample sample, List<String> wanted) {
    return first(
        sample,
        record -> {
          List<String> names = namesIn(sample, record);
          return wanted.stream().allMatch(name -> placesOf(name, names).length > 0);
        });
  }

  /** Returns the cells of a header, after an empty one if the records start with a row's name. */
  static List<String> namesIn(Sample sample, int header) {
    List<String> names =
        sample.cells(header).stream()
            .map(Invisibles::without)
            .collect(toCollection(ArrayList::new));
    if (standsAboveRowNames(sample, header)) {
      names.add(0, "");
    }
    return names;
  }

  /** R and pandas write no name above the rows' own names, which all differ. */
  private static boolean standsAboveRowNames(Sample sample, int header) {
    int width = sample.records.width(header);
    if (!sample.below(header).allMatch(record -> sample.records.width(record) == width + 1)
        || sample.withoutEmptyColumns(width + 1, header) <= width) {
      return false;
    }
    long rows = sample.below(header).count();
    if (sample.below(header).mapToObj(record -> sample.cell(record, 0)).distinct().count() < rows) {
      return false;
    }
    if (sample.below(header).allMatch(record -> sample.records.recordText(record).startsWith("\""))
        && sample.records.recordText(header).endsWith("\"")) {
      return true;
    }
    // The extra field may also be a part of a value, as in "7 Ann Li" or "7,Li, Ann".
    return rows > 1
        && (sample.separator.isBlanks()
            ? sample.hasNumbersOrDatesBelow(header, 0) && sample.hasNumbersOrDatesBelow(header, 1)
            : !sample
                .below(header)
                .allMatch(
                    record ->
                        sample.records.recordText(record).contains(sample.separator.text() + " ")));
  }

  /** Returns whether a line that equals a header is that header again. One word may be a value. */
  static boolean cannotBeData(Sample sample, int header) {
    return sample.filledFields(header) > 1
        ? !sample.cells(header).stream()
            .allMatch(cell -> cell.isEmpty() || Spellings.isNumber(cell))
        : hasWordAboveNumbers(sample, header);
  }

  /**
   * Returns whether a record has a number, a date or a value of its column, and nothing that a
   * header alone has.
   */
  static boolean looksLikeData(Sample sample, int record) {
    List<String> cells = namesIn(sample, record);
    return !hasWordAboveNumbers(sample, record)
        && IntStream.range(0, cells.size())
            .anyMatch(
                place ->
                    Spellings.isNumberOrDate(cells.get(place))
                        || NullWords.AMONG_NUMBERS.has(cells.get(place))
                        || sample.valuesBelow(record, place).anyMatch(cells.get(place)::equals));
  }

  private static boolean hasWordAboveNumbers(Sample sample, int record) {
    List<String> cells = namesIn(sample, record);
    return IntStream.range(0, cells.size())
        .anyMatch(
            place -> isWord(cells.get(place)) && sample.hasNumbersOrDatesBelow(record, place));
  }

  private static boolean isWord(String cell) {
    return cell.codePoints().anyMatch(Character::isLetter)
        && !NullWords.AMONG_NUMBERS.has(cell)
        && !Spellings.isNumberOrDate(cell);
  }

  /** Returns the record that is the header if there is one and its names tell nothing. */
  static int belowTitles(Sample sample) {
    int width = sample.withoutEmptyColumns(sample.commonestWidth(0), 0);
    // A header may leave some cells empty; a title fills the first and few others.
    return Math.max(
        0,
        first(
            sample,
            record ->
                sample.filledFields(record) * 2 > width
                    || sample.cell(record, 0).isEmpty()
                    || (sample.filledFields(record) > 1
                        && sample.records.width(record) >= width
                        && hasWordAboveNumbers(sample, record))));
  }

  /**
   * Returns whether a record has nothing but words, each above numbers or dates: {@code ,,kg,$}.
   */
  static boolean looksLikeUnits(Sample sample, int record) {
    List<String> cells = sample.cells(record);
    return cells.size() > 1
        && hasNoDigit(sample, record)
        && cells.stream().anyMatch(cell -> isWord(cell) || UNIT_SIGN.matcher(cell).find())
        && IntStream.range(0, cells.size())
            .allMatch(
                place ->
                    cells.get(place).isEmpty() || sample.hasNumbersOrDatesBelow(record, place));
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
    String cell = sample.cell(record, place);
    return !cell.isEmpty()
        && !NullWords.AMONG_NUMBERS.has(cell)
        && sample.allBelow(record, place, test);
  }

  /**
   * Returns whether a value stands again in any field below a record, but for a repeated header.
   */
  static boolean recurs(Sample sample, int record, String value) {
    IntStream below =
        hasNoDigit(sample, record) && hasWordAboveNumbers(sample, record)
            ? sample.below(record)
            : IntStream.range(record + 1, sample.size());
    return below.anyMatch(other -> sample.cells(other).contains(value));
  }

  /** Returns a name without what does not tell names apart: case, spaces and underscores. */
  static String plain(String name) {
    return IGNORED_IN_NAMES
        .matcher(Invisibles.asSeen(name))
        .replaceAll("")
        .toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the places of a name: as typed if it is there, else as it looks, in any letter case.
   */
  static int[] placesOf(String name, List<String> header) {
    int[] exact =
        IntStream.range(0, header.size()).filter(place -> header.get(place).equals(name)).toArray();
    return exact.length > 0
        ? exact
        : IntStream.range(0, header.size())
            .filter(place -> asSeen(header.get(place)).equalsIgnoreCase(asSeen(name)))
            .toArray();
  }

  private static String asSeen(String name) {
    return StringUtils.stripStart(Invisibles.asSeen(name), "# ");
  }

  static String list(List<String> names) {
    return Excerpt.of(String.join(", ", names));
  }
}

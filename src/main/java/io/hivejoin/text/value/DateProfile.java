package io.hivejoin.text.value;

import com.google.common.base.Suppliers;
import io.hivejoin.text.ColumnType;
import io.hivejoin.text.Excerpt;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the dates of a column show: the order of day and month, and whether they have times. */
final class DateProfile {
  private static final String GAP = "[/][-][.]";
  private static final String DAY_FIRST = "d" + GAP + "M" + GAP + "yyyy";
  private static final String MONTH_FIRST = "M" + GAP + "d" + GAP + "yyyy";

  private enum Sort {
    ANY,
    /** 03/04/2024 */
    IN_EITHER_ORDER,
    ONLY_DAY_FIRST,
    ONLY_MONTH_FIRST,
    WITH_TIME,
    WITH_OFFSET,
    NOT_AS_IN_HIVE
  }

  private final String givenPattern;
  private final MomentReader reader;
  private final Supplier<MomentReader> dayFirst =
      Suppliers.memoize(() -> new MomentReader(DAY_FIRST));
  private final Supplier<MomentReader> monthFirst =
      Suppliers.memoize(() -> new MomentReader(MONTH_FIRST));
  private final Sightings<Sort> seen = new Sightings<>(Sort.class);

  DateProfile(String givenPattern) {
    this.givenPattern = givenPattern;
    reader = new MomentReader(givenPattern);
  }

  /** Takes a value in, if it is a date. */
  boolean add(Cell cell) {
    MomentReader found =
        givenPattern.isEmpty() && startsWithDayOrMonth(cell)
            ? readInSomeOrder(cell)
            : read(reader, cell);
    if (found == null) {
      return false;
    }
    seen.note(Sort.ANY, cell);
    if (!found.isWholeDay()) {
      seen.note(found.isInUtcOrNoZone() ? Sort.WITH_TIME : Sort.WITH_OFFSET, cell);
    }
    if (!found.spelledAsInHive) {
      seen.note(Sort.NOT_AS_IN_HIVE, cell);
    }
    return true;
  }

  /** Takes digits in, if they are a date by the given pattern or of a year near ours. */
  boolean addDigits(Cell cell) {
    if (givenPattern.isEmpty() && !StringUtils.startsWithAny(cell.text(), "19", "20")) {
      return false;
    }
    return add(cell);
  }

  private static boolean startsWithDayOrMonth(Cell cell) {
    for (int at = cell.start + 1; at <= cell.start + 2 && cell.length >= 8; at++) {
      if (cell.bytes[at] >= '-' && cell.bytes[at] <= '/') {
        return Character.isDigit(cell.bytes[at + 1]);
      }
    }
    return false;
  }

  private @Nullable MomentReader readInSomeOrder(Cell cell) {
    // Once an order is settled, the other matters only for a value that it does not read.
    if (seen.has(Sort.ONLY_MONTH_FIRST) && read(monthFirst.get(), cell) != null) {
      return monthFirst.get();
    }
    MomentReader byDay = read(dayFirst.get(), cell);
    if (byDay != null && seen.has(Sort.ONLY_DAY_FIRST)) {
      return byDay;
    }
    MomentReader byMonth = read(monthFirst.get(), cell);
    if (byDay != null || byMonth != null) {
      seen.note(
          byDay == null
              ? Sort.ONLY_MONTH_FIRST
              : byMonth == null ? Sort.ONLY_DAY_FIRST : Sort.IN_EITHER_ORDER,
          cell);
    }
    return byDay == null ? byMonth : byDay;
  }

  private static @Nullable MomentReader read(MomentReader reader, Cell cell) {
    return reader.read(cell.bytes, cell.start, cell.length) ? reader : null;
  }

  void addLater(DateProfile later) {
    seen.addLater(later.seen);
  }

  /** Returns the given pattern, or the one that the values settle; empty for neither. */
  String pattern() {
    if (seen.has(Sort.ONLY_DAY_FIRST) == seen.has(Sort.ONLY_MONTH_FIRST)) {
      return givenPattern;
    }
    return seen.has(Sort.ONLY_DAY_FIRST) ? DAY_FIRST : MONTH_FIRST;
  }

  /** Returns whether the given pattern is one for digits alone, as yyyyMMdd is. */
  boolean expectsDigits() {
    return givenPattern.matches("[A-Za-z%]+");
  }

  boolean hasTimes() {
    return seen.has(Sort.WITH_TIME) || seen.has(Sort.WITH_OFFSET);
  }

  Verdict verdict() {
    if (seen.has(Sort.ONLY_DAY_FIRST) && seen.has(Sort.ONLY_MONTH_FIRST)) {
      return Verdict.doubtful(
          seen.get(Sort.ONLY_MONTH_FIRST),
          "has its month first, and '"
              + Excerpt.of(seen.get(Sort.ONLY_DAY_FIRST).value())
              + "' its day; correct one, or say "
              + Verdict.sayType("STRING"));
    }
    if (seen.has(Sort.IN_EITHER_ORDER) && pattern().isEmpty()) {
      Example date = seen.get(Sort.IN_EITHER_ORDER);
      String gap = StringUtils.stripStart(date.value(), "0123456789").substring(0, 1);
      return Verdict.doubtful(
          date,
          "may have its day or its month first; say "
              + "--date-format dd/MM/yyyy or --date-format MM/dd/yyyy".replace("/", gap));
    }
    if (seen.has(Sort.WITH_OFFSET)) {
      return Verdict.doubtful(
          seen.get(Sort.WITH_OFFSET),
          "has a time zone, which a DATE would lose; say "
              + Verdict.sayType("TIMESTAMP WITH LOCAL TIME ZONE"));
    }
    if (!seen.has(Sort.WITH_TIME)) {
      return Verdict.of(ColumnType.DATE);
    }
    // Spelled as in Hive, times sort as text, and its functions take them.
    return seen.has(Sort.NOT_AS_IN_HIVE)
        ? Verdict.doubtful(
            seen.get(Sort.WITH_TIME),
            "has a time, which a DATE would lose; say " + Verdict.sayType("TIMESTAMP"))
        : Verdict.text(seen.get(Sort.WITH_TIME));
  }
}

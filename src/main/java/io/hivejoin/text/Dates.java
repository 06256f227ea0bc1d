package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.error.WrongCallException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads the dates that can mean only one day, and others by a pattern. */
public final class Dates {
  public static final long UNREADABLE = Long.MIN_VALUE;

  private static final String TIME =
      "(?:(?:[T_]|(?<=^\\d{8})(?=\\d{6}$)|,?\\s+(?:at )?|(?<=日))(?:[上下]午\\s*)?\\d{1,2}(?:[:时]\\d{1,2}(?:[:分]\\d{0,2}(?:[.,]\\d+)?秒?)?|\\d{4})"
          + "\\s*(?:[AP]M)?\\s*(?:Z|UTC|GMT)?(?:[+-]\\d\\d(?::?\\d\\d)?)?)?";
  private static final String WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]?\\s+)?";
  private static final String YEAR = "(?<year>[1-9]\\d{3})";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th)?";
  private static final String MONTH_NAME = "(?<month>[a-z]{3,9})";
  private static final String GAP = "[-/., ]{0,3}";
  private static final List<Pattern> SPELLINGS =
      Stream.of(
              YEAR + "(?<gap>[-/.])(?<month>\\d{1,2})\\k<gap>(?<day>\\d{1,2})",
              YEAR + "(?<month>\\d\\d)(?<day>\\d\\d)",
              YEAR + " ?年 ?(?<month>\\d{1,2}) ?月 ?(?<day>\\d{1,2}) ?[日号]?",
              YEAR + GAP + MONTH_NAME + GAP + DAY,
              WEEKDAY + DAY + "(?: of)?" + GAP + MONTH_NAME + GAP + YEAR,
              WEEKDAY + MONTH_NAME + GAP + DAY + "[-/., ]{1,3}" + YEAR)
          .map(date -> Pattern.compile(date + "(?<time>" + TIME + ")", Pattern.CASE_INSENSITIVE))
          .collect(toList());
  private static final Pattern ONLY_TIME = Pattern.compile(TIME, Pattern.CASE_INSENSITIVE);
  private static final Pattern AMBIGUOUS =
      Pattern.compile("\\d{1,2}[-/. ](\\d{1,2}|[A-Za-z]{3,9})[-/. ](\\d\\d){1,2}([ ,T_].*)?");
  private static final int LONGEST = 80;
  private static final int REMEMBERED = 4096;

  private final String pattern;
  private final boolean patternAlone;
  private final @Nullable DateTimeFormatter formatter;
  // Days repeat, and matching a spelling takes many times longer than looking it up.
  private KeyCounts known = new KeyCounts();

  /** Takes a pattern such as {@code dd/MM/yyyy} or {@code %d/%m/%Y}, or the empty text for none. */
  public Dates(String pattern) {
    this.pattern = pattern;
    this.patternAlone = pattern.matches("%?[yYu].*|[A-Za-z%]+");
    this.formatter = pattern.isEmpty() ? null : formatterOf(pattern);
  }

  private static DateTimeFormatter formatterOf(String typed) {
    String pattern =
        StringUtils.replaceEach(
            typed,
            new String[] {"%Y", "%y", "%m", "%d", "%b", "%B", "%H", "%M", "%S"},
            new String[] {"yyyy", "yy", "MM", "dd", "MMM", "MMMM", "HH", "mm", "ss"});
    // In Java's patterns Y, D and m mean the week's year, the day of the year and minutes.
    pattern = StringUtils.replaceChars(pattern, "yYD", "uud");
    pattern = pattern.contains("M") ? pattern : pattern.replaceFirst("mm?", "MM");
    pattern = pattern.replaceAll("(?<![A-Za-z])([dM])\\1(?![A-Za-z])", "$1");
    String advice =
        "'"
            + typed
            + "' is not a date format: it needs a day, a month and a year, as in dd/MM/yyyy";
    if (!(pattern.contains("u") && pattern.contains("M") && pattern.contains("d"))) {
      throw new WrongCallException(advice);
    }
    try {
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(pattern)
          .toFormatter(Locale.ENGLISH)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException | ClassCastException e) {
      // Java throws the second at some uses of its padding letter, p.
      throw new WrongCallException(advice, e);
    }
  }

  /** Returns the days since 1970-01-01, or {@link #UNREADABLE}. */
  public long epochDay(byte[] text, int start, int length) {
    if (length > LONGEST) {
      return UNREADABLE;
    }
    long day = known.get(text, start, length, UNREADABLE);
    if (day == UNREADABLE) {
      LocalDate date = parse(new String(text, start, length, UTF_8));
      if (date == null) {
        return UNREADABLE;
      }
      if (known.size() == REMEMBERED) {
        known = new KeyCounts();
      }
      day = date.toEpochDay();
      known.add(text, start, length, day);
    }
    return day;
  }

  /** Returns the day of a text, whatever its time. */
  public @Nullable LocalDate parse(String typed) {
    Moment moment = momentOf(typed);
    return moment == null ? null : moment.day();
  }

  public @Nullable Moment momentOf(String typed) {
    String text = typed.trim();
    Moment moment = formatter == null ? null : byPattern(formatter, text);
    return moment != null || patternAlone ? moment : bySpelling(text);
  }

  /** Returns whether year-first dates mean what they usually do, which yyyy-dd-MM would deny. */
  public boolean readsUsualDates() {
    return !patternAlone || pattern.matches("yyyy-MM-dd|%Y-%m-%d");
  }

  /** Returns whether a text may be a date whose order or century is not known. */
  public static boolean isAmbiguous(String text) {
    return AMBIGUOUS.matcher(text).matches();
  }

  private static @Nullable Moment byPattern(DateTimeFormatter formatter, String text) {
    ParsePosition end = new ParsePosition(0);
    try {
      TemporalAccessor parsed = formatter.parse(text, end);
      String rest = text.substring(end.getIndex());
      return ONLY_TIME.matcher(rest).matches() ? Moment.of(parsed, rest) : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static @Nullable Moment bySpelling(String text) {
    for (Pattern spelling : SPELLINGS) {
      Matcher date = spelling.matcher(text);
      if (date.matches()) {
        try {
          return Moment.of(
              LocalDate.of(
                  Integer.parseInt(date.group("year")),
                  monthOf(date.group("month")),
                  Integer.parseInt(date.group("day"))),
              date.group("time"));
        } catch (DateTimeException e) {
          return null;
        }
      }
    }
    return null;
  }

  private static int monthOf(String text) {
    for (Month month : Month.values()) {
      if (StringUtils.startsWithIgnoreCase(month.name(), text)) {
        return month.getValue();
      }
    }
    return StringUtils.isNumeric(text) ? Integer.parseInt(text) : 0;
  }

  /** Says why a text could not be read. */
  public Fault faultOf(String text) {
    String shown = "'" + Excerpt.of(text) + "'";
    String remedy = "say how to read it with --date-format, as in dd/MM/yyyy or MM/dd/yyyy";
    if (formatter != null) {
      return new Fault(shown + " is not a date of the format " + pattern, remedy);
    }
    return new Fault(
        shown + (isAmbiguous(text) ? " is an ambiguous date" : " is not a date"), remedy);
  }
}

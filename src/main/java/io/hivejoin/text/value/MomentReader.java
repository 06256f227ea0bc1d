package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.IntMath;
import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.bytes.Lanes;
import io.hivejoin.bytes.Words;
import io.hivejoin.text.Dates;
import io.hivejoin.text.Moment;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.jspecify.annotations.Nullable;

/** Reads dates with their times, and quickly if they are spelled as Hive spells them. */
final class MomentReader {
  static final int DAY = 86_400;
  private static final int DATE_LENGTH = "2024-03-01".length();
  private static final int TIME_LENGTH = "2024-03-01 09:30:00".length();
  private static final int LONGEST = 80;
  private static final int REMEMBERED = 16_384;
  // The first day of each month from the year 1 to 9999, and the day after the last.
  private static final int[] MONTH_STARTS = new int[9999 * 12 + 1];

  static {
    MONTH_STARTS[0] = (int) LocalDate.of(1, 1, 1).toEpochDay();
    for (int months = 0; months < MONTH_STARTS.length - 1; months++) {
      MONTH_STARTS[months + 1] =
          MONTH_STARTS[months] + Month.of(months % 12 + 1).length(Year.isLeap(months / 12 + 1));
    }
  }

  final Dates dates;
  private final boolean readsUsualDates;
  private KeyCounts knownDays = new KeyCounts();

  // What read found. The second counts from 1970 on the text's own clock.
  long second;
  int nanos;
  @Nullable ZoneOffset offset;
  boolean spelledAsInHive;

  MomentReader(String pattern) {
    dates = new Dates(pattern);
    readsUsualDates = dates.readsUsualDates();
  }

  boolean read(byte[] text, int start, int length) {
    nanos = 0;
    offset = null;
    spelledAsInHive = readsUsualDates && readUsual(text, start, length);
    return spelledAsInHive || (length <= LONGEST && readAny(text, start, length));
  }

  boolean isInUtcOrNoZone() {
    return offset == null || offset.getTotalSeconds() == 0;
  }

  /** Returns whether the day alone says all. */
  boolean isWholeDay() {
    return second % DAY == 0 && nanos == 0 && isInUtcOrNoZone();
  }

  private boolean readUsual(byte[] text, int at, int length) {
    if (length < DATE_LENGTH || text[at + 4] != '-' || text[at + 7] != '-') {
      return false;
    }
    long first = Words.get(text, at);
    long digits =
        ((first & 0xFFFFFFFFL)
                | (((first >>> 40) & 0xFFFF) << 32)
                | (Words.get(text, at + 2) & (-1L << 48)))
            ^ Lanes.each((byte) '0');
    int date = (int) Lanes.decimal(digits);
    int month = date / 100 % 100;
    if (!Lanes.areDigits(digits) || date < 10_000 || month < 1 || month > 12) {
      return false;
    }
    int months = (date / 10_000 - 1) * 12 + month - 1;
    int day = MONTH_STARTS[months] + date % 100 - 1;
    if (day < MONTH_STARTS[months] || day >= MONTH_STARTS[months + 1]) {
      return false;
    }
    second = (long) day * DAY;

    return length == DATE_LENGTH || readUsualTime(text, at, length);
  }

  private boolean readUsualTime(byte[] text, int at, int length) {
    if (length < TIME_LENGTH
        || text[at + 10] != ' '
        || text[at + 13] != ':'
        || text[at + 16] != ':') {
      return false;
    }
    int hour = digits(text, at + 11, 2);
    int minute = digits(text, at + 14, 2);
    int seconds = digits(text, at + 17, 2);
    int fractionDigits = length - TIME_LENGTH - 1;
    int fraction = 0;
    if (length > TIME_LENGTH) {
      if (text[at + TIME_LENGTH] != '.' || fractionDigits < 1 || fractionDigits > 9) {
        return false;
      }
      fraction = digits(text, at + TIME_LENGTH + 1, fractionDigits);
    }
    if ((hour | minute | seconds | fraction) < 0 || hour > 23 || minute > 59 || seconds > 59) {
      return false;
    }
    second += hour * 3600L + minute * 60L + seconds;
    nanos = fraction == 0 ? 0 : fraction * IntMath.pow(10, 9 - fractionDigits);
    return true;
  }

  /** Returns -1 unless all are digits. */
  private static int digits(byte[] text, int start, int count) {
    int number = 0;
    for (int at = start; at < start + count; at++) {
      int digit = text[at] - '0';
      if (digit < 0 || digit > 9) {
        return -1;
      }
      number = number * 10 + digit;
    }
    return number;
  }

  private boolean readAny(byte[] text, int start, int length) {
    second = knownDays.get(text, start, length, Dates.UNREADABLE);
    if (second != Dates.UNREADABLE) {
      return true;
    }
    Moment moment = dates.momentOf(new String(text, start, length, UTF_8));
    if (moment == null || moment.day().getYear() < 1 || moment.day().getYear() > 9999) {
      return false;
    }
    try {
      LocalTime time = moment.time();
      second = moment.day().toEpochDay() * DAY + time.toSecondOfDay();
      nanos = time.get(ChronoField.NANO_OF_SECOND);
      offset = moment.offset();
    } catch (DateTimeException e) {
      return false;
    }
    if (offset == null && isWholeDay()) {
      knownDays = knownDays.size() == REMEMBERED ? new KeyCounts() : knownDays;
      knownDays.add(text, start, length, second);
    }
    return true;
  }
}

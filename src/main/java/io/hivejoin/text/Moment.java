package io.hivejoin.text;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A day with whatever a text says of its time, which is read only if it is asked for. */
public final class Moment {
  private static final Pattern CLOCK =
      Pattern.compile(
          "\\D*?(?<half>[上下]午)?\\s*(?<hour>\\d{1,2})[:时]?(?<minute>\\d{1,2})[:分]?(?<second>\\d{1,2})?"
              + "(?:[.,](?<fraction>\\d{1,9})0*)?秒?\\s*(?<meridiem>[AP]M)?\\s*"
              + "(?<utc>Z|UTC|GMT)?(?<offset>[+-].*)?",
          Pattern.CASE_INSENSITIVE);

  private final TemporalAccessor parsed;
  private final LocalDate day;
  private final String clock;

  private Moment(TemporalAccessor parsed, String clock) {
    this.parsed = parsed;
    this.day = LocalDate.from(parsed);
    this.clock = clock;
  }

  /** Takes what a pattern or a spelling read, and the text of a time after that. */
  static Moment of(TemporalAccessor parsed, String clock) {
    return new Moment(parsed, clock);
  }

  public LocalDate day() {
    return day;
  }

  /**
   * Returns the time of day, which is midnight if none is given.
   *
   * @throws DateTimeException if there is no such time, or a part of it would be lost
   */
  public LocalTime time() {
    LocalTime byPattern = parsed.query(TemporalQueries.localTime());
    boolean halfRead = byPattern == null && parsed.isSupported(ChronoField.HOUR_OF_AMPM);
    if (halfRead || (byPattern != null && !clock.isEmpty())) {
      throw new DateTimeException("the pattern leaves the time open");
    }
    if (clock.isEmpty()) {
      return byPattern == null ? LocalTime.MIDNIGHT : byPattern;
    }
    Matcher parts = clockParts();
    int hour = Integer.parseInt(parts.group("hour"));
    String half = parts.group("half") == null ? parts.group("meridiem") : parts.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (StringUtils.equalsAnyIgnoreCase(half, "PM", "下午") ? 12 : 0);
    }
    return LocalTime.of(
        hour,
        Integer.parseInt(parts.group("minute")),
        NumberUtils.toInt(parts.group("second")),
        NumberUtils.toInt(StringUtils.rightPad(parts.group("fraction"), 9, '0')));
  }

  /**
   * Returns the offset from UTC, if one is given.
   *
   * @throws DateTimeException if there is no such offset
   */
  public @Nullable ZoneOffset offset() {
    if (clock.isEmpty()) {
      ZoneId zone = parsed.query(TemporalQueries.zone());
      return zone == null ? null : zone.getRules().getOffset(day.atTime(time()));
    }
    Matcher parts = clockParts();
    if (parts.group("offset") != null) {
      return ZoneOffset.of(parts.group("offset"));
    }
    return parts.group("utc") == null ? null : ZoneOffset.UTC;
  }

  private Matcher clockParts() {
    Matcher parts = CLOCK.matcher(clock);
    if (!parts.matches()) {
      throw new DateTimeException(clock);
    }
    return parts;
  }
}

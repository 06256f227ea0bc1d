package io.hivejoin.run.format;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.time.DurationFormatUtils;

/**
 * Spells the values of cells as Excel shows them, but never rounded, and in no country's manner:
 * dates are year first, and numbers have no separators, currency or percent sign.
 */
final class SheetCells {
  /** The digits that Excel keeps of a number. */
  static final int DIGITS = 15;

  private static final BigDecimal MILLIS_PER_DAY = BigDecimal.valueOf(86_400_000);
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final String LITERAL = "\"[^\"]*\"|[\\\\_*].";
  private static final Pattern PART_OF_CODE = Pattern.compile("\"([^\"]*)\"|\\\\(.)|(.)");

  private final boolean countsFrom1904;
  private final Map<String, Function<BigDecimal, String>> spellings = new HashMap<>();

  SheetCells(boolean countsFrom1904) {
    this.countsFrom1904 = countsFrom1904;
  }

  static String unescaped(String text) {
    return !text.contains("_x")
        ? text
        : ESCAPE
            .matcher(text)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        Character.toString(Integer.parseInt(found.group(1), 16))));
  }

  /** Returns a format that stands for one of those which a workbook only numbers. */
  static String builtInFormat(int id) {
    if (id == 46) {
      return "[h]:mm:ss";
    }
    if ((id >= 18 && id <= 21) || (id >= 32 && id <= 35) || id == 45 || id == 47) {
      return "h:mm:ss";
    }
    if ((id >= 14 && id <= 17) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)) {
      return "yyyy-mm-dd";
    }
    return id == 22 ? "yyyy-mm-dd h:mm" : "General";
  }

  String of(BigDecimal number, String format) {
    return spellings.computeIfAbsent(format, this::spellingOf).apply(number);
  }

  private Function<BigDecimal, String> spellingOf(String format) {
    String symbols =
        StringUtils.substringBefore(format.replaceAll(LITERAL, ""), ";")
            .toLowerCase(Locale.ROOT)
            .replace("general", "");
    if (symbols.matches(".*\\[[hms]+].*")) {
      return days ->
          (days.signum() < 0 ? "-" : "")
              + StringUtils.removeEnd(
                  DurationFormatUtils.formatDuration(millisIn(days.abs()), "HH:mm:ss.SSS"), ".000");
    }
    String plain = symbols.replaceAll("\\[[^]]*]", "");
    boolean showsTime = StringUtils.containsAny(plain, "hs");
    if (showsTime || StringUtils.containsAny(plain, "ymd")) {
      boolean showsDate = !showsTime || StringUtils.containsAny(plain, "yd");
      return days -> moment(days, showsDate, showsTime);
    }
    if (plain.matches("[-() ]*0[-() 0]*0[-() ]*") && !format.matches(".*[\\[;_*].*")) {
      return number -> code(number, format);
    }
    int zeros =
        plain.contains("%") || plain.contains("e")
            ? 0
            : StringUtils.countMatches(StringUtils.substringAfter(plain, "."), '0');
    int width = StringUtils.countMatches(StringUtils.substringBefore(plain, "."), '0');
    return number -> padded(number, width, zeros);
  }

  private static String padded(BigDecimal stored, int width, int zeros) {
    // An integer that has more digits than Excel shows may be an id, and keeps them.
    BigDecimal number =
        (stored.scale() == 0 ? stored : stored.round(new MathContext(DIGITS))).stripTrailingZeros();
    String digits = number.abs().setScale(Math.max(zeros, number.scale())).toPlainString();
    int missing = width - StringUtils.substringBefore(digits, ".").length();
    return (number.signum() < 0 ? "-" : "") + "0".repeat(Math.max(0, missing)) + digits;
  }

  /** Fills a format such as {@code 00000-0000}. Its first place takes any further digits. */
  private static String code(BigDecimal number, String format) {
    int places = StringUtils.countMatches(format.replaceAll(LITERAL, ""), '0');
    String digits = padded(number, places, 0);
    if (!StringUtils.isNumeric(digits)) {
      return digits;
    }
    StringBuilder code = new StringBuilder();
    int used = 0;
    for (Matcher part = PART_OF_CODE.matcher(format); part.find(); ) {
      if (part.group().equals("0")) {
        int end = digits.length() - --places;
        code.append(digits, used, end);
        used = end;
      } else {
        code.append(StringUtils.firstNonEmpty(part.group(1), part.group(2), part.group(3), " "));
      }
    }
    return code.toString().strip();
  }

  private static long millisIn(BigDecimal days) {
    return days.multiply(MILLIS_PER_DAY).setScale(0, RoundingMode.HALF_UP).longValue();
  }

  private String moment(BigDecimal days, boolean showsDate, boolean showsTime) {
    // Excel counts a 29 February 1900, which never was.
    LocalDate zero =
        countsFrom1904
            ? LocalDate.of(1904, 1, 1)
            : LocalDate.of(1899, 12, days.intValue() < 61 && days.signum() > 0 ? 31 : 30);
    LocalDateTime moment = zero.atStartOfDay().plus(Duration.ofMillis(millisIn(days)));
    LocalTime time = moment.toLocalTime();
    return !showsTime
        ? moment.toLocalDate().toString()
        : (showsDate ? moment.toLocalDate() + " " : "")
            + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }
}

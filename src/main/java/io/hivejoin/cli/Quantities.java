package io.hivejoin.cli;

import io.hivejoin.error.WrongCallException;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes and durations as users type them. */
final class Quantities {
  private Quantities() {}

  static long bytes(String typed) {
    Matcher size =
        Pattern.compile("(?i)([0-9]{1,15}(?:\\.[0-9]+)?) ?([kmgt]?)(?:i?b)?").matcher(typed);
    if (!size.matches()) {
      throw new WrongCallException("'" + typed + "' is not a size such as 0, 500k, 200m or 1g");
    }
    int power =
        size.group(2).isEmpty() ? 0 : "kmgt".indexOf(size.group(2).toLowerCase(Locale.ROOT)) + 1;
    return (long) Math.min(1L << 50, Double.parseDouble(size.group(1)) * Math.pow(1024, power));
  }

  static Duration duration(String typed) {
    Matcher time = Pattern.compile("([0-9]{1,9}(?:\\.[0-9]+)?) ?(ms|s|m|min|h|)").matcher(typed);
    double unit =
        !time.matches()
            ? 0
            : switch (time.group(2)) {
              case "ms" -> 1;
              case "m", "min" -> 60_000;
              case "h" -> 3_600_000;
              default -> 1000;
            };
    long millis = unit == 0 ? 0 : (long) (Double.parseDouble(time.group(1)) * unit);
    if (millis == 0) {
      throw new WrongCallException("'" + typed + "' is not a duration such as 90s, 10m or 2h");
    }
    return Duration.ofMillis(millis);
  }
}

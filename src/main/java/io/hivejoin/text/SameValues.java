package io.hivejoin.text;

import io.hivejoin.error.WrongCallException;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says whether an old value and a new one are the same: as text, or as numbers. */
public final class SameValues {
  // 007 and 12E3 are codes, whose spelling matters. The bounds keep the arithmetic small.
  private static final Pattern NUMBER =
      Pattern.compile(
          "[-+]?(?=\\.?\\d)(0|[1-9]\\d{0,400})?(\\.\\d{0,400}([eE][-+]?\\d{1,3})?|[eE][-+]\\d{1,3})?");

  private final BigDecimal tolerance;
  private final boolean oldHasCommas;
  private final boolean newHasCommas;

  /** Takes by how much numbers may differ, and for each side whether 9,50 is a number there. */
  public SameValues(String tolerance, boolean oldHasCommas, boolean newHasCommas) {
    this.tolerance = toleranceOf(tolerance);
    this.oldHasCommas = oldHasCommas;
    this.newHasCommas = newHasCommas;
  }

  public static BigDecimal toleranceOf(String text) {
    BigDecimal number = numberOf(text, false);
    if (number == null || number.signum() < 0) {
      throw new WrongCallException(
          "--tolerance takes a number that is not negative, as in 0.01; not '"
              + Excerpt.of(text)
              + "'");
    }
    return number;
  }

  public boolean test(@Nullable String older, @Nullable String newer) {
    if (older == null || newer == null) {
      return Objects.equals(older, newer);
    }
    BigDecimal one = numberOf(older, oldHasCommas);
    BigDecimal other = one == null ? null : numberOf(newer, newHasCommas);
    return (one == null || other == null)
        ? older.equals(newer)
        : one.subtract(other).abs().compareTo(tolerance) <= 0;
  }

  private static @Nullable BigDecimal numberOf(String text, boolean hasCommas) {
    // Beside decimal commas, 1.234 may as well be a thousand and more.
    if (hasCommas && text.matches("[-+]?[1-9]\\d{0,2}\\.\\d{3}")) {
      return null;
    }
    String plain = hasCommas ? text.replace(',', '.') : text;
    return NUMBER.matcher(plain).matches() ? new BigDecimal(plain) : null;
  }
}

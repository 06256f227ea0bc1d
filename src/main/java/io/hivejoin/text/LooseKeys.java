package io.hivejoin.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Keys that look alike but differ in letter case, leading zeros or a trailing {@code .0}. */
public final class LooseKeys {
  /** What stands between the parts of a key of several columns. */
  public static final String JOINER = ", ";

  private static final Pattern LEADING_ZEROS = Pattern.compile("(?<=^|, )(-?)0+(?=\\d)");
  private static final Pattern TRAILING_ZERO = Pattern.compile("(?<=\\d)\\.0+(?=$|, )");

  private LooseKeys() {}

  /** Returns the form that all near misses of a key share. */
  public static String loosen(String key) {
    return withoutTrailingZero(withoutLeadingZeros(lowerCase(key)));
  }

  /**
   * Writes the loose form of a key into room for as many bytes, if only ASCII letters can change.
   */
  public static boolean loosenSimply(byte[] key, int start, int length, byte[] out, int outStart) {
    boolean simple = length == 0 || (key[start] != '0' && key[start] != '-');
    for (int i = 0; i < length; i++) {
      byte next = key[start + i];
      simple &= next >= 0 && next != '.' && next != ',';
      out[outStart + i] = (byte) (next >= 'A' && next <= 'Z' ? next + ('a' - 'A') : next);
    }
    return simple;
  }

  /** Names what sets two keys with the same loose form apart. */
  public static String difference(String one, String other) {
    List<String> causes = new ArrayList<>();
    if (!withoutTrailingZero(withoutLeadingZeros(one))
        .equals(withoutTrailingZero(withoutLeadingZeros(other)))) {
      causes.add("letter case");
    }
    if (!withoutTrailingZero(lowerCase(one)).equals(withoutTrailingZero(lowerCase(other)))) {
      causes.add("leading zeros");
    }
    if (!withoutLeadingZeros(lowerCase(one)).equals(withoutLeadingZeros(lowerCase(other)))) {
      causes.add("a trailing .0");
    }
    return String.join(" and ", causes);
  }

  private static String lowerCase(String key) {
    return key.toLowerCase(Locale.ROOT);
  }

  private static String withoutLeadingZeros(String key) {
    return !key.startsWith("0") && !key.startsWith("-0") && !key.contains(JOINER)
        ? key
        : LEADING_ZEROS.matcher(key).replaceAll("$1");
  }

  private static String withoutTrailingZero(String key) {
    return key.contains(".0") ? TRAILING_ZERO.matcher(key).replaceAll("") : key;
  }
}

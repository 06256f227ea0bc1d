package io.hivejoin.text;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableMap;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Keys that look alike but differ in letter case, leading zeros, a trailing {@code .0}, invisible
 * characters or Unicode's normal form.
 */
public final class LooseKeys {
  /** What stands between the parts of a key of several columns. */
  public static final String JOINER = ", ";

  private static final Pattern LEADING_ZEROS = Pattern.compile("(?<=^|, )(-?)0+(?=\\d)");
  private static final Pattern TRAILING_ZERO = Pattern.compile("(?<=\\d)\\.0+(?=$|, )");

  private static final ImmutableMap<String, UnaryOperator<String>> STEPS =
      ImmutableMap.of(
          "invisible characters", Invisibles::without,
          "Unicode's normal form", key -> Normalizer.normalize(key, Normalizer.Form.NFC),
          "letter case", key -> key.toLowerCase(Locale.ROOT),
          "leading zeros", LooseKeys::withoutLeadingZeros,
          "a trailing .0", LooseKeys::withoutTrailingZero);

  private LooseKeys() {}

  /** Returns the form that all near misses of a key share. */
  public static String loosen(String key) {
    return loosenBut("", key);
  }

  private static String loosenBut(String cause, String key) {
    String loose = key;
    for (Map.Entry<String, UnaryOperator<String>> step : STEPS.entrySet()) {
      loose = step.getKey().equals(cause) ? loose : step.getValue().apply(loose);
    }
    return loose;
  }

  /**
   * Writes the loose form of a key into room for as many bytes, if only ASCII letters can change.
   */
  public static boolean loosenSimply(byte[] key, int start, int length, byte[] out, int outStart) {
    boolean simple = true;
    // Any part of a joined key may have leading zeros.
    byte before = ' ';
    for (int i = 0; i < length; i++) {
      byte next = key[start + i];
      simple &= next >= 0 && next != '.' && (before != ' ' || (next != '0' && next != '-'));
      before = next;
      out[outStart + i] = (byte) (next >= 'A' && next <= 'Z' ? next + ('a' - 'A') : next);
    }
    return simple;
  }

  /** Names what sets two keys with the same loose form apart. */
  public static String difference(String one, String other) {
    return STEPS.keySet().stream()
        .filter(cause -> !loosenBut(cause, one).equals(loosenBut(cause, other)))
        .collect(joining(" and "));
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

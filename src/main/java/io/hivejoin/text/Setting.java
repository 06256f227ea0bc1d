package io.hivejoin.text;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** The entries of a {@link Layout}'s text, each with the value that is not written. */
enum Setting {
  SEPARATOR("tab"),
  ENCODING("UTF-8"),
  START("0"),
  SPLITTABLE("false"),
  WIDTH("0"),
  REQUIRED("0"),
  COLUMNS(""),
  ABSORBING("0"),
  DATES(""),
  DATE_FORMAT(""),
  NAMES(""),
  EXACT("false"),
  QUOTES("UNSAID"),
  PAD("false"),
  DRAWING("NONE"),
  DRAWN_LINES(""),
  TOTALS("-1"),
  HEADER("false"),
  REPEATS(""),
  TOP_LINES(""),
  NULLS(""),
  NUMBERS(""),
  CONSTANTS(""),
  EMPTY("NOTHING"),
  TYPES("");

  private final String unset;

  Setting(String unset) {
    this.unset = unset;
  }

  static Map<Setting, String> decode(String text) {
    Map<Setting, String> settings = new EnumMap<>(Setting.class);
    for (String entry : ListText.ENTRIES.split(text)) {
      String key = StringUtils.substringBefore(entry, "=");
      settings.put(
          valueOf(key.toUpperCase(Locale.ROOT).replace('-', '_')),
          StringUtils.substringAfter(entry, "="));
    }
    return settings;
  }

  /** The separator comes first in any case, as it tells a layout from a bare separator. */
  static String encode(Map<Setting, String> settings) {
    return ListText.ENTRIES.join(
        Arrays.stream(values())
            .filter(setting -> setting == SEPARATOR || !setting.in(settings).equals(setting.unset))
            .map(
                setting ->
                    setting.name().toLowerCase(Locale.ROOT).replace('_', '-')
                        + "="
                        + setting.in(settings))
            .collect(toList()));
  }

  String in(Map<Setting, String> settings) {
    return settings.getOrDefault(this, unset);
  }
}

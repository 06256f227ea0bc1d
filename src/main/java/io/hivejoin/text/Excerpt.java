package io.hivejoin.text;

import org.apache.commons.lang3.StringUtils;

/** Makes users' text fit for a message: one short line that cannot steer a terminal. */
public final class Excerpt {
  private static final int LONGEST = 160;

  private Excerpt() {}

  public static String of(String text) {
    return visible(StringUtils.abbreviate(text, LONGEST));
  }

  /** Returns the text with its control and invisible characters written as escapes. */
  public static String visible(String text) {
    StringBuilder shown = new StringBuilder();
    for (int next : StringUtils.removeStart(text, "\uFEFF").codePoints().toArray()) {
      int named = "\t\n\r".indexOf(next);
      if (named >= 0) {
        shown.append('\\').append("tnr".charAt(named));
      } else if (Character.isISOControl(next)) {
        shown.append(String.format("\\x%02x", next));
      } else if (Invisibles.includes(next)) {
        shown.append(String.format("\\u%04x", next));
      } else {
        shown.appendCodePoint(next);
      }
    }
    return shown.toString();
  }
}

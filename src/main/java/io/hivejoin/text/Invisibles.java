package io.hivejoin.text;

import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Characters that take no room on a screen, such as a zero-width space or a soft hyphen. */
public final class Invisibles {
  private static final Pattern ANY = Pattern.compile("[\\p{Cf}\\uFE00-\\uFE0F\\u034F]");

  private Invisibles() {}

  public static String without(String text) {
    return StringUtils.isAsciiPrintable(text) ? text : ANY.matcher(text).replaceAll("");
  }

  /**
   * Returns a text as it looks: without them or blanks around it, and in Unicode's composed form.
   */
  public static String asSeen(String text) {
    return Normalizer.normalize(StringUtils.strip(without(text)), Normalizer.Form.NFC);
  }

  static boolean includes(int codePoint) {
    return codePoint > 0x7F && ANY.matcher(new String(Character.toChars(codePoint))).matches();
  }
}

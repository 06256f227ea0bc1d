package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.Dates;
import io.hivejoin.text.DecimalMark;
import io.hivejoin.text.Separator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What a single value looks like, before anything is known of its column. */
public final class Spellings {
  private static final NumberReader POINT = new NumberReader(DecimalMark.POINT);
  private static final NumberReader COMMA = new NumberReader(DecimalMark.COMMA);
  private static final Dates DATES = new Dates("");
  private static final int LONGEST = 80;
  private static final String UNIT =
      "(?:[A-Z]{0,2}\\p{Sc}|[%元円]|USD|EUR|GBP|CHF|CNY|JPY|INR|kr\\.?)";
  private static final String GAP = "[ \\u00A0\\u202F]?";
  private static final Pattern DRESSED =
      Pattern.compile(
          "\\(?[-+\\u2212]?(?:"
              + UNIT
              + GAP
              + ")?\\(?-?(?<number>[\\d.,'\\u00A0\\u202F ]*\\d)(?:"
              + GAP
              + UNIT
              + ")?[-)]?");

  private static final String MONTH =
      "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}";
  private static final Pattern LIKE_A_DATE =
      Pattern.compile(
          "\\d{1,2}\\.? (?:de )?\\p{L}{3,10}\\.? (?:de )?\\d{4}|\\d{1,2}/\\d{4}|\\d{2,4}[年년].*[月월].*"
              + "|(?:[a-z]{3} )?"
              + MONTH
              + "[- ]\\d\\d?(?:\\d\\d| \\d\\d:.*)?|\\d{1,2}-?"
              + MONTH
              + "(?:\\d\\d)?",
          Pattern.CASE_INSENSITIVE);

  private Spellings() {}

  /** Returns whether a text is a number with either decimal mark. */
  public static boolean isNumber(String text) {
    return (StringUtils.isNumeric(text) && StringUtils.isAsciiPrintable(text))
        || POINT.read(text) != null
        || COMMA.read(text) != null;
  }

  public static boolean isNumberOrDate(String text) {
    return StringUtils.containsAny(text, "0123456789")
        && (isNumber(text)
            || (text.length() <= LONGEST
                && (Dates.isAmbiguous(text) || DATES.parse(text) != null)));
  }

  /** Returns whether a text may be a date in a spelling that is not read, as {@code Mar-24} is. */
  static boolean isLikeADate(String text) {
    return text.length() <= LONGEST
        && (isNumberOrDate(text) || LIKE_A_DATE.matcher(text).matches());
  }

  /** Returns whether a text is a number with a currency, a percent sign, or an unusual minus. */
  static boolean isDressedNumber(String text) {
    Matcher parts = DRESSED.matcher(text);
    return text.length() <= LONGEST && parts.matches() && isNumber(parts.group("number"));
  }

  /** Returns the decimal mark that some values of one column of a file show. */
  public static DecimalMark markOf(List<String> values, Separator separator) {
    NumberProfile profile = new NumberProfile();
    Cell cell = new Cell(0, separator);
    for (String value : values) {
      byte[] bytes = value.getBytes(UTF_8);
      cell.set(bytes, 0, bytes.length, 0);
      boolean unused = profile.add(cell);
    }
    return profile.showsNoMark() && cell.amongSemicolons ? DecimalMark.EITHER : profile.mark();
  }
}

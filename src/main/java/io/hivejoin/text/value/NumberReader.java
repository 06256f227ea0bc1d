package io.hivejoin.text.value;

import io.hivejoin.bytes.Lanes;
import io.hivejoin.text.DecimalMark;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads numbers exactly, as one decimal mark spells them. */
final class NumberReader {
  /** The digits that always fit a long. */
  static final int SHORT_DIGITS = 18;

  private static final int LONGEST = 400;
  private static final String EXPONENT = "(?:[eE][-+]?\\d{1,3})?";
  private static final String BLANKS = " \u00A0\u202F'\u2019";
  private static final Pattern PLAIN = Pattern.compile("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)" + EXPONENT);
  private static final Pattern PLAIN_WITH_COMMA = Pattern.compile("[-+]?\\d+(?:,\\d+)?" + EXPONENT);
  // The second way is the Indian one, as in 12,34,567.
  private static final Pattern GROUPED_BEFORE_POINT =
      Pattern.compile(
          "[-+]?[1-9](?:\\d{0,2}([,"
              + BLANKS
              + "])\\d{3}(?:\\1\\d{3})*|\\d?(?:,\\d\\d)+,\\d{3})(?:\\.\\d+)?");
  private static final Pattern GROUPED_BEFORE_COMMA =
      Pattern.compile("[-+]?[1-9]\\d{0,2}([." + BLANKS + "])\\d{3}(?:\\1\\d{3})*(?:,\\d+)?");

  private final DecimalMark mark;
  private final byte markByte;

  // What readShort found.
  long unscaled;
  int scale;
  int wholeDigits;

  NumberReader(DecimalMark mark) {
    this.mark = mark;
    markByte = (byte) (mark == DecimalMark.COMMA || mark == DecimalMark.EITHER ? ',' : '.');
  }

  /** Reads the usual numbers: a minus, up to 18 digits, and the mark between two of them. */
  boolean readShort(byte[] text, int start, int length) {
    return (length > 0 && length <= Long.BYTES && readWord(Lanes.from(text, start), length))
        || readDigits(text, start, length);
  }

  /** Reads a number with no minus from the first bytes of a word, with no branch for each digit. */
  private boolean readWord(long text, int length) {
    // The last digit becomes the highest byte, and the bytes before the first one become zeros.
    long word = (text ^ Lanes.each((byte) '0')) << (Long.SIZE - length * Byte.SIZE);
    long others = ~Lanes.below(word, Lanes.each((byte) 10)) & Lanes.MARKS;
    scale = 0;
    wholeDigits = length;
    if (others != 0) {
      scale = Long.numberOfLeadingZeros(others) / Byte.SIZE;
      wholeDigits = length - scale - 1;
      if (others != Lanes.equal(word, Lanes.each((byte) (markByte ^ '0')))
          || Long.bitCount(others) > 1
          || scale == 0
          || wholeDigits == 0) {
        return false;
      }
      word = (word & -(others << 1)) | (word & ((others >>> 7) - 1)) << Byte.SIZE;
    }
    unscaled = Lanes.decimal(word);
    return true;
  }

  private boolean readDigits(byte[] text, int start, int length) {
    int end = start + length;
    int first = length > 0 && text[start] == '-' ? start + 1 : start;
    int markAt = end;
    long digits = 0;
    for (int at = first; at < end; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (text[at] == markByte && markAt == end && at + 1 < end) {
        markAt = at;
      } else {
        return false;
      }
    }
    wholeDigits = markAt - first;
    scale = Math.max(0, end - markAt - 1);
    unscaled = first == start ? digits : -digits;
    return wholeDigits > 0 && wholeDigits + scale <= SHORT_DIGITS;
  }

  /** Reads any number, or returns null. */
  @Nullable BigDecimal read(String text) {
    if (text.length() > LONGEST) {
      return null;
    }
    boolean comma = markByte == ',';
    if ((comma ? PLAIN_WITH_COMMA : PLAIN).matcher(text).matches()) {
      return new BigDecimal(text.replace(',', '.'));
    }
    boolean grouped = (comma ? GROUPED_BEFORE_COMMA : GROUPED_BEFORE_POINT).matcher(text).matches();
    if (mark == DecimalMark.EITHER) {
      return !grouped && isPlain(text) ? new BigDecimal(text) : null;
    }
    return grouped && mark != DecimalMark.PLAIN
        ? new BigDecimal(
            StringUtils.replaceChars(text, BLANKS + (comma ? "." : ","), "").replace(',', '.'))
        : null;
  }

  static boolean isPlain(String text) {
    return text.length() <= LONGEST && PLAIN.matcher(text).matches();
  }
}

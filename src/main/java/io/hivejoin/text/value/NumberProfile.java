package io.hivejoin.text.value;

import io.hivejoin.text.ColumnType;
import io.hivejoin.text.DecimalMark;
import io.hivejoin.text.Excerpt;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the numbers of a column show: their decimal mark, their digits, and signs of a code. */
final class NumberProfile {
  // So the next day's file gets the same type, and fits a table that was made of this one.
  private static final int LEAST_WHOLE_DIGITS = 10;

  private static final Pattern LEADING_ZERO = Pattern.compile("[-+]?0\\d");
  private static final Pattern BARE_EXPONENT = Pattern.compile("\\d+[eE]\\d+");

  private enum Sort {
    ANY,
    /** 007 */
    LEADING_ZERO,
    /** +5 */
    PLUS,
    NEGATIVE_OR_FRACTION,
    /** 12E3 */
    BARE_EXPONENT,
    /** 9,50 or 1,234 or 1 234 */
    NOT_PLAIN,
    /** 9.50 */
    ONLY_WITH_POINT,
    /** 9,50 */
    ONLY_WITH_COMMA,
    /** 1,234.50 */
    GROUPS_AND_POINT,
    /** 1.234,50 */
    GROUPS_AND_COMMA,
    /** 1.234, where semicolons hint at decimal commas */
    POINT_AMONG_SEMICOLONS,
    COMMA_AMONG_SEMICOLONS,
    MARK_WITHOUT_SEMICOLONS
  }

  /** The room that the numbers need, if they are read with one mark. */
  private static final class Extent {
    int wholeDigits;
    int scale;
    double sum;

    void add(int moreDigits, int moreScale, double size) {
      wholeDigits = Math.max(wholeDigits, moreDigits);
      scale = Math.max(scale, moreScale);
      sum += Math.abs(size);
    }

    void add(BigDecimal number) {
      add(number.precision() - number.scale(), number.scale(), number.doubleValue());
    }
  }

  private final NumberReader point = new NumberReader(DecimalMark.POINT);
  private final NumberReader comma = new NumberReader(DecimalMark.COMMA);
  private final Sightings<Sort> seen = new Sightings<>(Sort.class);
  private final Extent withPoint = new Extent();
  private final Extent withComma = new Extent();

  /** Takes a value in, if it is a number with either mark. */
  boolean add(Cell cell) {
    if (point.readShort(cell.bytes, cell.start, cell.length)) {
      addShort(cell, point, withPoint, withComma);
    } else if (comma.readShort(cell.bytes, cell.start, cell.length)) {
      addShort(cell, comma, withComma, withPoint);
    } else if (cell.length == 0 || cell.bytes[cell.start] > '9' || !addAny(cell)) {
      return false;
    }
    seen.note(Sort.ANY, cell);
    return true;
  }

  private void addShort(Cell cell, NumberReader number, Extent own, Extent other) {
    boolean negative = cell.bytes[cell.start] == '-';
    boolean startsWithZero = cell.bytes[cell.start + (negative ? 1 : 0)] == '0';
    if (startsWithZero && number.wholeDigits > 1) {
      seen.note(Sort.LEADING_ZERO, cell);
    }
    if (negative || number.scale > 0) {
      seen.note(Sort.NEGATIVE_OR_FRACTION, cell);
    }
    own.add(number.wholeDigits, number.scale, (double) number.unscaled);
    boolean mayBeGrouped = number.scale == 3 && number.wholeDigits <= 3 && !startsWithZero;
    if (number.scale == 0 || mayBeGrouped) {
      other.add(number.wholeDigits + number.scale, 0, (double) number.unscaled);
    }
    if (number.scale > 0) {
      boolean isComma = number.equals(comma);
      noteMarks(cell, !isComma, isComma);
      if (!mayBeGrouped) {
        seen.note(isComma ? Sort.ONLY_WITH_COMMA : Sort.ONLY_WITH_POINT, cell);
      }
      if (isComma) {
        seen.note(Sort.NOT_PLAIN, cell);
      }
    }
  }

  private boolean addAny(Cell cell) {
    // A date, the commonest value to come here, has a dash after its year.
    if (cell.length > 4 && cell.bytes[cell.start + 4] == '-' && cell.bytes[cell.start + 3] <= '9') {
      return false;
    }
    String text = cell.text();
    BigDecimal byPoint = point.read(text);
    BigDecimal byComma = comma.read(text);
    if (byPoint == null && byComma == null) {
      return false;
    }
    boolean hasPoint = text.contains(".");
    boolean hasComma = text.contains(",");
    boolean plain = NumberReader.isPlain(text);
    noteMarks(cell, hasPoint, hasComma);
    noteIf(!plain, Sort.NOT_PLAIN, cell);
    noteIf(byComma == null, Sort.ONLY_WITH_POINT, cell);
    noteIf(byPoint == null, Sort.ONLY_WITH_COMMA, cell);
    noteIf(byPoint != null && hasPoint && !plain, Sort.GROUPS_AND_POINT, cell);
    noteIf(byComma != null && hasPoint && hasComma, Sort.GROUPS_AND_COMMA, cell);
    noteIf(text.startsWith("+"), Sort.PLUS, cell);
    noteIf(text.startsWith("-") || hasPoint || hasComma, Sort.NEGATIVE_OR_FRACTION, cell);
    noteIf(LEADING_ZERO.matcher(text).lookingAt(), Sort.LEADING_ZERO, cell);
    noteIf(BARE_EXPONENT.matcher(text).matches(), Sort.BARE_EXPONENT, cell);
    if (byPoint != null) {
      withPoint.add(byPoint);
    }
    if (byComma != null) {
      withComma.add(byComma);
    }
    return true;
  }

  private void noteMarks(Cell cell, boolean hasPoint, boolean hasComma) {
    noteIf(hasPoint && cell.amongSemicolons, Sort.POINT_AMONG_SEMICOLONS, cell);
    noteIf(hasComma && cell.amongSemicolons, Sort.COMMA_AMONG_SEMICOLONS, cell);
    noteIf((hasPoint || hasComma) && !cell.amongSemicolons, Sort.MARK_WITHOUT_SEMICOLONS, cell);
  }

  private void noteIf(boolean holds, Sort sort, Cell cell) {
    if (holds) {
      seen.note(sort, cell);
    }
  }

  void addLater(NumberProfile later) {
    seen.addLater(later.seen);
    withPoint.add(later.withPoint.wholeDigits, later.withPoint.scale, later.withPoint.sum);
    withComma.add(later.withComma.wholeDigits, later.withComma.scale, later.withComma.sum);
  }

  boolean showsNoMark() {
    return !seen.has(Sort.NOT_PLAIN) && !seen.has(Sort.ONLY_WITH_POINT);
  }

  /** Returns the mark that the values settle, or else one that reads no value in doubt. */
  DecimalMark mark() {
    if (seen.has(Sort.GROUPS_AND_POINT) && !seen.has(Sort.ONLY_WITH_COMMA)) {
      return DecimalMark.POINT;
    }
    boolean bySemicolons =
        seen.has(Sort.COMMA_AMONG_SEMICOLONS) && !seen.has(Sort.MARK_WITHOUT_SEMICOLONS);
    if ((seen.has(Sort.GROUPS_AND_COMMA) || bySemicolons) && !seen.has(Sort.ONLY_WITH_POINT)) {
      return DecimalMark.COMMA;
    }
    return seen.has(Sort.POINT_AMONG_SEMICOLONS) && !seen.has(Sort.ONLY_WITH_POINT)
        ? DecimalMark.EITHER
        : DecimalMark.PLAIN;
  }

  Example first() {
    return seen.get(Sort.ANY);
  }

  Verdict verdict(DecimalMark mark) {
    if (seen.has(Sort.LEADING_ZERO) && !seen.has(Sort.NEGATIVE_OR_FRACTION)) {
      return Verdict.text(seen.get(Sort.LEADING_ZERO));
    }
    Verdict ofMark = doubtAbout(mark);
    if (ofMark != null) {
      return ofMark;
    }
    Extent extent = mark == DecimalMark.COMMA ? withComma : withPoint;
    int digits = Math.max(1, extent.wholeDigits + extent.scale);
    if (digits > ColumnType.MOST_DIGITS) {
      return Verdict.doubtful(
          first(),
          "and the values below it need more than the 38 digits of a DECIMAL; say "
              + Verdict.sayType("DOUBLE")
              + " to round fractions");
    }
    // Hive's sum of BIGINTs wraps around unnoticed. It widens a DECIMAL by itself, and rounds a
    // product only when the digits of the factors come to more than 38, so none is added here.
    ColumnType type =
        extent.scale == 0 && extent.sum < 0x1.fp62
            ? ColumnType.BIGINT
            : ColumnType.decimal(
                Math.max(digits, Math.min(18, LEAST_WHOLE_DIGITS + extent.scale)), extent.scale);
    String orCode =
        "may be a number or a code; say "
            + Verdict.sayType(type.toString())
            + " or "
            + Verdict.sayType("STRING");
    if (seen.has(Sort.LEADING_ZERO)) {
      return Verdict.doubtful(seen.get(Sort.LEADING_ZERO), orCode);
    }
    if (seen.has(Sort.PLUS) && !seen.has(Sort.NEGATIVE_OR_FRACTION)) {
      return Verdict.doubtful(seen.get(Sort.PLUS), orCode);
    }
    return seen.has(Sort.BARE_EXPONENT)
        ? Verdict.doubtful(seen.get(Sort.BARE_EXPONENT), orCode)
        : Verdict.of(type);
  }

  private @Nullable Verdict doubtAbout(DecimalMark mark) {
    if (seen.has(Sort.ONLY_WITH_POINT) && seen.has(Sort.ONLY_WITH_COMMA)) {
      return Verdict.doubtful(
          seen.get(Sort.ONLY_WITH_COMMA),
          "and '"
              + Excerpt.of(seen.get(Sort.ONLY_WITH_POINT).value())
              + "' have different decimal marks; correct one, or say "
              + Verdict.sayType("STRING"));
    }
    Sort misfit =
        mark == DecimalMark.COMMA
            ? Sort.ONLY_WITH_POINT
            : mark == DecimalMark.POINT ? Sort.ONLY_WITH_COMMA : Sort.NOT_PLAIN;
    if (!seen.has(misfit) && mark != DecimalMark.EITHER) {
      return null;
    }
    if (seen.has(Sort.ONLY_WITH_POINT) || seen.has(Sort.ONLY_WITH_COMMA)) {
      return Verdict.doubtful(
          seen.get(misfit),
          "is a number only if you say --decimal "
              + (seen.has(Sort.ONLY_WITH_POINT) ? "point" : "comma"));
    }
    return Verdict.doubtful(
        seen.get(seen.has(misfit) ? misfit : Sort.POINT_AMONG_SEMICOLONS),
        "may have a fraction or a separator of thousands; say what stands before a fraction, with --decimal point or --decimal comma");
  }
}

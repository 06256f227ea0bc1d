package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.ColumnType;
import io.hivejoin.text.TypedColumn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A column of integers or decimals. */
final class ExactNumbers extends ColumnValues {
  private static final long[] TENS =
      LongStream.iterate(1, power -> power * 10).limit(NumberReader.SHORT_DIGITS + 1).toArray();

  private final NumberReader reader;
  private final boolean decimal;
  private final int scale;
  private final int wholeDigits;
  private final long largest;
  private final @Nullable BigDecimal[] wide;

  ExactNumbers(TypedColumn column, int place, int capacity) {
    super(column, place, capacity);
    ColumnType type = column.type();
    reader = new NumberReader(column.mark());
    decimal = type.kind() == ColumnType.Kind.DECIMAL;
    scale = type.scale();
    wholeDigits = decimal ? type.size() - scale : NumberReader.SHORT_DIGITS + 1;
    largest = largestOf(type.kind());
    wide = new BigDecimal[decimal ? capacity : 0];
  }

  private static long largestOf(ColumnType.Kind kind) {
    switch (kind) {
      case TINYINT:
        return Byte.MAX_VALUE;
      case SMALLINT:
        return Short.MAX_VALUE;
      case INT:
        return Integer.MAX_VALUE;
      default:
        return Long.MAX_VALUE;
    }
  }

  @Override
  public @Nullable BigDecimal wideDecimal(int record) {
    return wide[record];
  }

  @Override
  boolean read(byte[] text, int start, int length, int record) {
    if (reader.readShort(text, start, length)
        && reader.scale <= scale
        && reader.wholeDigits <= wholeDigits
        && reader.wholeDigits + scale <= NumberReader.SHORT_DIGITS) {
      return keep(reader.unscaled * TENS[scale - reader.scale], record);
    }
    BigDecimal number = reader.read(new String(text, start, length, UTF_8));
    if (number == null || number.signum() == 0) {
      return number != null && keep(0, record);
    }
    if (number.stripTrailingZeros().scale() > scale
        || number.precision() - number.scale() > wholeDigits) {
      return false;
    }
    BigDecimal scaled = number.setScale(scale, RoundingMode.UNNECESSARY);
    if (decimal && scaled.precision() > NumberReader.SHORT_DIGITS) {
      wide[record] = scaled;
      return true;
    }
    return scaled.unscaledValue().bitLength() < Long.SIZE
        && keep(scaled.unscaledValue().longValue(), record);
  }

  private boolean keep(long number, int record) {
    numbers[record] = number;
    if (decimal) {
      wide[record] = null;
    }
    return number <= largest && number >= -largest - 1;
  }

  @Override
  String remedy(String value) {
    return remedy(value, reader);
  }

  static String remedy(String value, NumberReader reader) {
    if (reader.read(value) != null) {
      return "give the column a type that holds all digits of the value";
    }
    return Spellings.isNumber(value)
        ? "say what stands before a fraction, with --decimal point or --decimal comma"
        : remedyForWord();
  }
}

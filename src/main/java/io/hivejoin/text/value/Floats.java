package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.ColumnType;
import io.hivejoin.text.TypedColumn;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;

/** A column of floats or doubles. A fraction takes the nearest one; an integer must be exact. */
final class Floats extends ColumnValues {
  private static final Pattern INFINITY = Pattern.compile("(?i)[-+]?inf(inity)?");
  private static final double[] TENS =
      DoubleStream.iterate(1, power -> power * 10).limit(NumberReader.SHORT_DIGITS + 1).toArray();

  private final NumberReader reader;
  private final boolean single;

  Floats(TypedColumn column, int place, int capacity) {
    super(column, place, capacity);
    reader = new NumberReader(column.mark());
    single = column.type().kind() == ColumnType.Kind.FLOAT;
  }

  @Override
  boolean read(byte[] text, int start, int length, int record) {
    // The quotient of two exact numbers is rounded once, and so is the nearest.
    if (reader.readShort(text, start, length)
        && Math.abs(reader.unscaled) < 1L << (single ? 24 : 53)
        && (!single || reader.scale <= 10)) {
      return keep(
          single
              ? (float) reader.unscaled / (float) TENS[reader.scale]
              : (double) reader.unscaled / TENS[reader.scale],
          record);
    }
    String value = new String(text, start, length, UTF_8);
    BigDecimal number = reader.read(value);
    if (number == null) {
      return INFINITY.matcher(value).matches()
          && keep(
              value.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY, record);
    }
    double nearest =
        single ? Float.parseFloat(number.toString()) : Double.parseDouble(number.toString());
    boolean integer = number.scale() == 0 && !StringUtils.containsAny(value, "eE");
    return !Double.isInfinite(nearest)
        && (nearest != 0 || number.signum() == 0)
        && (!integer || new BigDecimal(nearest).compareTo(number) == 0)
        && keep(nearest, record);
  }

  private boolean keep(double number, int record) {
    numbers[record] = Double.doubleToRawLongBits(number);
    return true;
  }

  @Override
  String remedy(String value) {
    return ExactNumbers.remedy(value, reader);
  }
}

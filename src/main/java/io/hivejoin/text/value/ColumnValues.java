package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.ColumnType;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Fault;
import io.hivejoin.text.NullWords;
import io.hivejoin.text.Records;
import io.hivejoin.text.TypedColumn;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One column of some records, read as its type. A value that does not fit exactly is refused. */
public abstract class ColumnValues {
  final TypedColumn column;
  final long[] numbers;
  private final int place;

  ColumnValues(TypedColumn column, int place, int capacity) {
    this.column = column;
    this.place = place;
    this.numbers = new long[capacity];
  }

  static ColumnValues of(TypedColumn column, int place, int capacity) {
    ColumnType type = column.type();
    switch (type.kind()) {
      case BOOLEAN:
        return new Booleans(column, place, capacity);
      case FLOAT:
      case DOUBLE:
        return new Floats(column, place, capacity);
      default:
        if (type.isText()) {
          return new Texts(column, place);
        }
        return type.isNumber()
            ? new ExactNumbers(column, place, capacity)
            : new Moments(column, place, capacity);
    }
  }

  public final ColumnType type() {
    return column.type();
  }

  /** Returns the handle of a record's field, or -1 if the value is NULL. */
  public final int field(Records records, int record) {
    return records.field(record, place);
  }

  /**
   * Returns a number for each record: an integer, 1 for true, the bits of a double, a decimal's
   * digits at the type's scale, or the days of a date or the seconds of a time since 1970.
   */
  public final long[] numbers() {
    return numbers;
  }

  /** Returns a decimal that has too many digits for {@link #numbers}, or else null. */
  public @Nullable BigDecimal wideDecimal(int record) {
    return null;
  }

  public int nanos(int record) {
    return 0;
  }

  /** Returns the offset from UTC that a time was given with. */
  public @Nullable ZoneOffset offset(int record) {
    return null;
  }

  /** Reads one value, and returns whether it fits. */
  abstract boolean read(byte[] text, int start, int length, int record);

  /** Says what may mend a value that does not fit. */
  abstract String remedy(String value);

  boolean readAll(Records records) {
    boolean allFit = true;
    for (int record = 0; record < records.size(); record++) {
      allFit &= fits(records, record);
    }
    return allFit;
  }

  final @Nullable Fault faultOf(Records records, int record) {
    if (fits(records, record)) {
      return null;
    }
    String value = String.valueOf(records.value(record, place));
    return new Fault(
        "'" + Excerpt.of(value) + "' does not fit " + Excerpt.of(column.name()) + " " + type(),
        remedy(value));
  }

  private boolean fits(Records records, int record) {
    int field = field(records, record);
    if (field < 0) {
      return true;
    }
    byte[] text = records.fieldBytes(field);
    int start = records.fieldStart(field);
    int length = records.fieldLength(field);
    if (read(text, start, length, record)) {
      return true;
    }
    if (type().isText() || !NullWords.AMONG_NUMBERS.has(text, start, length)) {
      return false;
    }
    records.setNull(field);
    return true;
  }

  static String remedyForWord() {
    return "correct the value or the column's type; say --null WORD if it stands for NULL, or --header if the line is a header";
  }

  private static final class Texts extends ColumnValues {
    private final int most;

    Texts(TypedColumn column, int place) {
      super(column, place, 0);
      most = column.type().size();
    }

    @Override
    boolean readAll(Records records) {
      return most == 0 || super.readAll(records);
    }

    @Override
    boolean read(byte[] text, int start, int length, int record) {
      if (most == 0 || length <= most) {
        return true;
      }
      String value = new String(text, start, length, UTF_8);
      value = type().kind() == ColumnType.Kind.CHAR ? StringUtils.stripEnd(value, " ") : value;
      return value.codePointCount(0, value.length()) <= most;
    }

    @Override
    String remedy(String value) {
      return "give the column a longer type, or STRING";
    }
  }

  private static final class Booleans extends ColumnValues {
    Booleans(TypedColumn column, int place, int capacity) {
      super(column, place, capacity);
    }

    @Override
    boolean read(byte[] text, int start, int length, int record) {
      String value = new String(text, start, length, UTF_8);
      boolean yes = StringUtils.equalsAnyIgnoreCase(value, "true", "t", "yes", "y", "1");
      numbers[record] = yes ? 1 : 0;
      return yes || StringUtils.equalsAnyIgnoreCase(value, "false", "f", "no", "n", "0");
    }

    @Override
    String remedy(String value) {
      return remedyForWord();
    }
  }
}

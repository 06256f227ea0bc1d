package io.hivejoin.hive.udf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Dates;
import io.hivejoin.text.Fault;
import io.hivejoin.text.Layout;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** {@code hj_date}: a date, however it is spelled. */
@Description(
    name = "hj_date",
    value =
        "_FUNC_(text[, format]) - Reads a date that is year-first or has its month in words; any other needs a format, and else fails the query",
    extended =
        "The format is a pattern, or the layout column of a table of records.\nExample:\n  > SELECT _FUNC_('03/04/2024', 'dd/MM/yyyy');\n  2024-04-03")
@VectorizedExpressions({
  DateFunction.WithoutFormat.class,
  DateFunction.OfFormatColumn.class,
  DateFunction.OfConstantFormat.class
})
public final class DateFunction extends CheckedFunction {
  private final transient ParsedText<Dates> formats = new ParsedText<>(DateFunction::datesOf);
  private final transient DateWritableV2 result = new DateWritableV2();

  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 1, Argument.STRING, Argument.STRING);
    checkConstant(given, 1, DateFunction::datesOf);
    return PrimitiveObjectInspectorFactory.writableDateObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Text date = text(arguments, 0);
    Text format = arguments.length > 1 ? text(arguments, 1) : new Text();
    if (date == null || format == null) {
      return null;
    }
    result.set(
        (int)
            epochDay(
                formats.of(format.getBytes(), 0, format.getLength()),
                date.getBytes(),
                0,
                date.getLength()));
    return result;
  }

  private static Dates datesOf(String format) {
    return new Dates(Layout.isEncoded(format) ? Layout.parse(format).datePattern() : format);
  }

  private static long epochDay(Dates dates, byte[] text, int start, int length) {
    long day = dates.epochDay(text, start, length);
    if (day == Dates.UNREADABLE) {
      Fault fault = dates.faultOf(new String(text, start, length, UTF_8));
      throw BadInputException.inHive(fault.reason() + "; " + fault.remedy());
    }
    return day;
  }

  private abstract static class Vector extends RowwiseExpression {
    private static final long serialVersionUID = 1L;
    private final byte[] constantFormat;
    private transient @Nullable ParsedText<Dates> formats;

    Vector(int date, int formatColumn, byte[] constantFormat, int output) {
      super(date, formatColumn, output);
      this.constantFormat = constantFormat;
    }

    @Override
    final void evaluateRow(VectorizedRowBatch batch, int row) {
      BytesColumnVector texts = strings(batch, 0);
      int at = at(texts, row);
      longOutput(batch)[row] =
          epochDay(datesFor(batch, row), texts.vector[at], texts.start[at], texts.length[at]);
    }

    private Dates datesFor(VectorizedRowBatch batch, int row) {
      if (formats == null) {
        formats = new ParsedText<>(DateFunction::datesOf);
      }
      if (input(1) < 0) {
        return formats.of(constantFormat, 0, constantFormat.length);
      }
      BytesColumnVector column = strings(batch, 1);
      int at = at(column, row);
      return formats.of(column.vector[at], column.start[at], column.length[at]);
    }
  }

  /** The vector form for one argument. */
  public static final class WithoutFormat extends Vector {
    private static final long serialVersionUID = 1L;

    public WithoutFormat() {
      this(-1, -1);
    }

    public WithoutFormat(int date, int output) {
      super(date, -1, new byte[0], output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN};
    }
  }

  /** The vector form for a format column. */
  public static final class OfFormatColumn extends Vector {
    private static final long serialVersionUID = 1L;

    public OfFormatColumn() {
      this(-1, -1, -1);
    }

    public OfFormatColumn(int date, int format, int output) {
      super(date, format, new byte[0], output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN, Kind.STRING_COLUMN};
    }
  }

  /** The vector form for a constant format. */
  public static final class OfConstantFormat extends Vector {
    private static final long serialVersionUID = 1L;

    public OfConstantFormat() {
      this(-1, new byte[0], -1);
    }

    public OfConstantFormat(int date, byte[] format, int output) {
      super(date, -1, format, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN, Kind.STRING_CONSTANT};
    }
  }
}

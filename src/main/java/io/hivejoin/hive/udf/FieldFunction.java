package io.hivejoin.hive.udf;

import com.google.common.primitives.Ints;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.RecordBatch;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Records;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** {@code hj_field}: one value of a record. */
@Description(
    name = "hj_field",
    value =
        "_FUNC_(record, layout, n) - Returns column n (from 1) of a record, or NULL if it is empty or missing",
    extended =
        "The layout is the layout column of a table of records, or a separator.\nExample:\n  > SELECT _FUNC_('7,\"Li, Ann\"', ',', 2);\n  Li, Ann")
@VectorizedExpressions({FieldFunction.OfLayoutColumn.class, FieldFunction.OfConstantLayout.class})
public final class FieldFunction extends CheckedFunction {
  private final transient RecordCursor cursor = new RecordCursor();
  private final transient Text result = new Text();

  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 3, Argument.STRING, Argument.STRING, Argument.INTEGER);
    checkConstant(given, 1, Layout::parse);
    checkConstant(
        given,
        2,
        position -> {
          if (Long.parseLong(position) < 1) {
            throw new WrongCallException("columns count from 1");
          }
        });
    return PrimitiveObjectInspectorFactory.writableStringObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Text record = text(arguments, 0);
    Text layout = text(arguments, 1);
    LongWritable position = integer(arguments, 2);
    if (record == null || layout == null || position == null) {
      return null;
    }
    cursor.moveTo(record, layout);
    int field = cursor.field(columnAt(position.get()));
    if (field < 0) {
      return null;
    }
    result.set(
        cursor.records.fieldBytes(field),
        cursor.records.fieldStart(field),
        cursor.records.fieldLength(field));
    return result;
  }

  private static int columnAt(long position) {
    return Ints.saturatedCast(position - 1);
  }

  private abstract static class Vector extends RecordExpression {
    private static final long serialVersionUID = 1L;
    private final int column;

    Vector(int record, int layout, long position, int output) {
      super(record, layout, output);
      column = columnAt(position);
    }

    Vector(int record, byte[] layout, long position, int output) {
      super(record, layout, output);
      column = columnAt(position);
    }

    /** Framed records outlive the batch, so their values are not copied. */
    @Override
    final void evaluateRows(VectorizedRowBatch batch) throws HiveException {
      RecordBatch framed = framed(batch);
      if (framed == null) {
        super.evaluateRows(batch);
        return;
      }
      Records records = framed.records();
      int place = framed.layout().placeOf(column);
      BytesColumnVector output = stringOutput(batch);
      for (int i = 0; i < batch.size; i++) {
        int row = batch.selectedInUse ? batch.selected[i] : i;
        int field = records.field(row, place);
        if (field < 0) {
          setNull(batch, row);
        } else {
          output.setRef(
              row,
              records.fieldBytes(field),
              records.fieldStart(field),
              records.fieldLength(field));
        }
      }
    }

    @Override
    final void evaluateRecord(RecordCursor cursor, VectorizedRowBatch batch, int row) {
      int field = cursor.field(column);
      Records records = cursor.records;
      if (field < 0) {
        setNull(batch, row);
      } else {
        stringOutput(batch)
            .setVal(
                row,
                records.fieldBytes(field),
                records.fieldStart(field),
                records.fieldLength(field));
      }
    }
  }

  /** The vector form for a layout column. */
  public static final class OfLayoutColumn extends Vector {
    private static final long serialVersionUID = 1L;

    public OfLayoutColumn() {
      this(-1, -1, 1, -1);
    }

    public OfLayoutColumn(int record, int layout, long position, int output) {
      super(record, layout, position, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN, Kind.STRING_COLUMN, Kind.INTEGER_CONSTANT};
    }
  }

  /** The vector form for a constant layout. */
  public static final class OfConstantLayout extends Vector {
    private static final long serialVersionUID = 1L;

    public OfConstantLayout() {
      this(-1, new byte[0], 1, -1);
    }

    public OfConstantLayout(int record, byte[] layout, long position, int output) {
      super(record, layout, position, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN, Kind.STRING_CONSTANT, Kind.INTEGER_CONSTANT};
    }
  }
}

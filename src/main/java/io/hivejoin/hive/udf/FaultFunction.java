package io.hivejoin.hive.udf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.Layout;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** {@code hj_fault}: what is wrong with a record. */
@Description(
    name = "hj_fault",
    value = "_FUNC_(record, layout) - Returns why a record is bad, or NULL if it is good",
    extended =
        "Example:\n  > SELECT _FUNC_('ann,bob,cy', 'separator=,&width=2');\n  expected 2 fields, found 3")
@VectorizedExpressions({FaultFunction.OfLayoutColumn.class, FaultFunction.OfConstantLayout.class})
public final class FaultFunction extends CheckedFunction {
  private final transient RecordCursor cursor = new RecordCursor();

  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 2, Argument.STRING, Argument.STRING);
    checkConstant(given, 1, Layout::parse);
    return PrimitiveObjectInspectorFactory.writableStringObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Text record = text(arguments, 0);
    Text layout = text(arguments, 1);
    if (record == null || layout == null) {
      return null;
    }
    cursor.moveTo(record, layout);
    String fault = cursor.fault();
    return fault == null ? null : new Text(fault);
  }

  private abstract static class Vector extends RecordExpression {
    private static final long serialVersionUID = 1L;

    Vector(int record, int layout, int output) {
      super(record, layout, output);
    }

    Vector(int record, byte[] layout, int output) {
      super(record, layout, output);
    }

    @Override
    final void evaluateRecord(RecordCursor cursor, VectorizedRowBatch batch, int row) {
      String fault = cursor.fault();
      if (fault == null) {
        setNull(batch, row);
      } else {
        stringOutput(batch).setVal(row, fault.getBytes(UTF_8));
      }
    }
  }

  /** The vector form for a layout column. */
  public static final class OfLayoutColumn extends Vector {
    private static final long serialVersionUID = 1L;

    public OfLayoutColumn() {
      this(-1, -1, -1);
    }

    public OfLayoutColumn(int record, int layout, int output) {
      super(record, layout, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN, Kind.STRING_COLUMN};
    }
  }

  /** The vector form for a constant layout. */
  public static final class OfConstantLayout extends Vector {
    private static final long serialVersionUID = 1L;

    public OfConstantLayout() {
      this(-1, new byte[0], -1);
    }

    public OfConstantLayout(int record, byte[] layout, int output) {
      super(record, layout, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN, Kind.STRING_CONSTANT};
    }
  }
}

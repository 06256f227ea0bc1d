package io.hivejoin.hive.udf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.Layout;
import io.hivejoin.text.RowWriter;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * {@code hj_line}: many values of a record in one string, so that a wide join is not a wide plan.
 */
@Description(
    name = "hj_line",
    value =
        "_FUNC_(record, layout, 'positions') - Returns the chosen columns as hivejoin writes them: tab-separated, quoted where needed",
    extended =
        "Positions count from 1, and 0 gives an empty field.\nExample:\n  > SELECT REPLACE(_FUNC_('7; Ann ;Rome', ';', '2,1'), CHR(9), '|');\n  Ann|7")
@VectorizedExpressions(LineFunction.Vector.class)
public final class LineFunction extends CheckedFunction {
  private final transient RecordCursor cursor = new RecordCursor();
  private final transient Text result = new Text();
  private transient int[] columns = {};

  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 3, Argument.STRING, Argument.STRING, Argument.CONSTANT_STRING);
    checkConstant(given, 1, Layout::parse);
    checkConstant(given, 2, positions -> columns = Layout.parsePositions(positions));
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
    RowWriter line = cursor.line(columns);
    result.set(line.bytes(), 0, line.length());
    return result;
  }

  /** The vector form, for a layout column. */
  public static final class Vector extends RecordExpression {
    private static final long serialVersionUID = 1L;
    private final int[] columns;

    public Vector() {
      this(-1, -1, new byte[0], -1);
    }

    public Vector(int record, int layout, byte[] positions, int output) {
      super(record, layout, output);
      columns = Layout.parsePositions(new String(positions, UTF_8));
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN, Kind.STRING_COLUMN, Kind.STRING_CONSTANT};
    }

    @Override
    void evaluateRecord(RecordCursor cursor, VectorizedRowBatch batch, int row) {
      RowWriter line = cursor.line(columns);
      stringOutput(batch).setVal(row, line.bytes(), 0, line.length());
    }
  }
}

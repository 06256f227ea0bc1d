package io.hivejoin.hive.udf;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Excerpt;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.Text;

/** {@code hj_refuse}: lets a script call its input bad. */
@Description(
    name = "hj_refuse",
    value =
        "_FUNC_(message) - Fails the query with a message about bad input; returns true if the message is NULL",
    extended = "Example:\n  > SELECT _FUNC_(IF(1 > 2, 'a score above the maximum', NULL));\n  true")
// Hive must neither call it while it compiles nor move it to other rows.
@UDFType(deterministic = false)
@VectorizedExpressions(RefuseFunction.Vector.class)
public final class RefuseFunction extends CheckedFunction {
  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 1, Argument.STRING);
    return PrimitiveObjectInspectorFactory.writableBooleanObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) throws HiveException {
    Text message = text(arguments, 0);
    if (message != null) {
      throw refusal(message.toString());
    }
    return new BooleanWritable(true);
  }

  private static BadInputException refusal(String message) {
    return BadInputException.inHive(Excerpt.visible(message));
  }

  /** The vector form. */
  public static final class Vector extends RowwiseExpression {
    private static final long serialVersionUID = 1L;

    public Vector() {
      this(-1, -1);
    }

    public Vector(int message, int output) {
      super(message, -1, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN};
    }

    @Override
    void evaluateRows(VectorizedRowBatch batch) {
      for (int i = 0; i < batch.size; i++) {
        evaluateRow(batch, batch.selectedInUse ? batch.selected[i] : i);
      }
    }

    @Override
    void evaluateRow(VectorizedRowBatch batch, int row) {
      BytesColumnVector messages = strings(batch, 0);
      if (!isNull(messages, row)) {
        throw refusal(messages.toString(at(messages, row)));
      }
      longOutput(batch)[row] = 1;
    }
  }
}

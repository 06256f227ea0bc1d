package io.hivejoin.hive.udf;

import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;

/** {@code hj_row}: numbers the rows that enter a join, for {@code hj_again}. */
@Description(
    name = "hj_row",
    value = "_FUNC_() - Returns a number that no other row gets",
    extended =
        "Each task counts on from a random 64-bit start.\n"
            + "Example:\n  > SELECT COUNT(DISTINCT n) FROM (SELECT _FUNC_() AS n FROM (SELECT EXPLODE(ARRAY(7, 7))) two) numbered;\n  2")
@UDFType(deterministic = false)
@VectorizedExpressions(RowNumberFunction.Vector.class)
public final class RowNumberFunction extends CheckedFunction {
  private final transient LongWritable result = new LongWritable();

  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 0);
    result.set(ThreadLocalRandom.current().nextLong());
    return PrimitiveObjectInspectorFactory.writableLongObjectInspector;
  }

  @Override
  public Object evaluate(DeferredObject[] arguments) {
    result.set(result.get() + 1);
    return result;
  }

  /** The vector form. */
  public static final class Vector extends RowwiseExpression {
    private static final long serialVersionUID = 1L;
    private transient long next;

    public Vector() {
      this(-1);
    }

    public Vector(int output) {
      super(-1, -1, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[0];
    }

    @Override
    void evaluateRows(VectorizedRowBatch batch) {
      if (next == 0) {
        next = ThreadLocalRandom.current().nextLong();
      }
      for (int i = 0; i < batch.size; i++) {
        evaluateRow(batch, batch.selectedInUse ? batch.selected[i] : i);
      }
    }

    @Override
    void evaluateRow(VectorizedRowBatch batch, int row) {
      longOutput(batch)[row] = next++;
    }
  }
}

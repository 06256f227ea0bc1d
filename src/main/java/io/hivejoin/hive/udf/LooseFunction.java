package io.hivejoin.hive.udf;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.LooseKeys;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** {@code hj_loose}: the form of a key that its near misses share. */
@Description(
    name = "hj_loose",
    value =
        "_FUNC_(key) - Returns the key in lower case, without leading zeros and without a trailing .0",
    extended = "Example:\n  > SELECT _FUNC_('007.0');\n  7")
@VectorizedExpressions(LooseFunction.Vector.class)
public final class LooseFunction extends CheckedFunction {
  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 1, Argument.STRING);
    return PrimitiveObjectInspectorFactory.writableStringObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Text key = text(arguments, 0);
    return key == null ? null : new Text(LooseKeys.loosen(key.toString()));
  }

  /** The vector form. */
  public static final class Vector extends RowwiseExpression {
    private static final long serialVersionUID = 1L;

    public Vector() {
      this(-1, -1);
    }

    public Vector(int key, int output) {
      super(key, -1, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.STRING_COLUMN};
    }

    @Override
    void evaluateRow(VectorizedRowBatch batch, int row) {
      BytesColumnVector keys = strings(batch, 0);
      int at = at(keys, row);
      BytesColumnVector output = stringOutput(batch);
      output.ensureValPreallocated(keys.length[at]);
      if (LooseKeys.loosenSimply(
          keys.vector[at],
          keys.start[at],
          keys.length[at],
          output.getValPreallocatedBytes(),
          output.getValPreallocatedStart())) {
        output.setValPreallocated(row, keys.length[at]);
      } else {
        output.setVal(
            row,
            LooseKeys.loosen(new String(keys.vector[at], keys.start[at], keys.length[at], UTF_8))
                .getBytes(UTF_8));
      }
    }
  }
}

package io.hivejoin.hive.udf;

import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedExpressions;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** {@code hj_again}: tells the rows that a join added from the first row of each record. */
@Description(
    name = "hj_again",
    value = "_FUNC_(id) - Returns whether this task has met the id before",
    extended =
        "Right after a join, all rows of one streamed record are in one task, so this marks the rows that repeated keys added.\n"
            + "Example:\n  > SELECT _FUNC_(id) FROM (SELECT EXPLODE(ARRAY(7, 7)) AS id) ids;\n  false\n  true")
@UDFType(deterministic = false)
@VectorizedExpressions(AgainFunction.Vector.class)
public final class AgainFunction extends CheckedFunction {
  private final transient BooleanWritable result = new BooleanWritable();
  private transient SeenIds seen = new SeenIds();

  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 1, Argument.INTEGER);
    seen = new SeenIds();
    return PrimitiveObjectInspectorFactory.writableBooleanObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    LongWritable id = integer(arguments, 0);
    if (id == null) {
      return null;
    }
    result.set(!seen.add(id.get()));
    return result;
  }

  /** The vector form. */
  public static final class Vector extends RowwiseExpression {
    private static final long serialVersionUID = 1L;
    private transient @Nullable SeenIds seen;

    public Vector() {
      this(-1, -1);
    }

    public Vector(int id, int output) {
      super(id, -1, output);
    }

    @Override
    Kind[] arguments() {
      return new Kind[] {Kind.INTEGER_COLUMN};
    }

    /** A container keeps its operators for the next task, which may repeat a failed one. */
    @Override
    protected void startTask() {
      seen = null;
    }

    @Override
    void evaluateRow(VectorizedRowBatch batch, int row) {
      if (seen == null) {
        seen = new SeenIds();
      }
      LongColumnVector ids = (LongColumnVector) batch.cols[input(0)];
      longOutput(batch)[row] = seen.add(ids.vector[at(ids, row)]) ? 0 : 1;
    }
  }

  private static final class SeenIds {
    private final Map<Long, RoaringBitmap> byUpperHalf = new HashMap<>();
    private long upperHalf = Long.MIN_VALUE;
    private RoaringBitmap lowerHalves = new RoaringBitmap();
    private long highest = Long.MIN_VALUE;
    // Most ids come one after the other. This many of them, up to the highest, are in no bitmap.
    private long run;

    boolean add(long id) {
      if (id > highest) {
        if (id != highest + 1) {
          storeRun();
        }
        highest = id;
        run++;
        return true;
      }
      // The library of Tez 0.9.1 cannot test and add at once.
      if (id > highest - run || bitmapOf(id).contains((int) id)) {
        return false;
      }
      lowerHalves.add((int) id);
      return true;
    }

    private void storeRun() {
      while (run > 0) {
        long id = highest - --run;
        bitmapOf(id).add((int) id);
      }
    }

    private RoaringBitmap bitmapOf(long id) {
      if (id >> 32 != upperHalf) {
        upperHalf = id >> 32;
        lowerHalves = byUpperHalf.computeIfAbsent(upperHalf, half -> new RoaringBitmap());
      }
      return lowerHalves;
    }
  }
}

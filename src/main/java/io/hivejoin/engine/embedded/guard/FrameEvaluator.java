package io.hivejoin.engine.embedded.guard;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.apache.hadoop.hive.ql.exec.PTFPartition;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.LeadLagInfo;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.ptf.BasePartitionEvaluator;
import org.apache.hadoop.hive.ql.udf.ptf.PTFRangeUtil;
import org.apache.hadoop.hive.ql.udf.ptf.Range;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window function from the rows of each frame. Hive's shortcuts subtract the rows that
 * have left the frame, so a frame of NULLs has the sum 0 and the average NaN, and one large DOUBLE
 * spoils the frames after it.
 */
public final class FrameEvaluator extends GenericUDAFEvaluator {
  private @Nullable GenericUDAFEvaluator function;

  /** For Hive, which sends plans to tasks. */
  public FrameEvaluator() {}

  static void installIn(WindowFunctionDef call) {
    if (subtracts(call) && !(call.getWFnEval() instanceof FrameEvaluator)) {
      FrameEvaluator exact = new FrameEvaluator();
      exact.function = call.getWFnEval();
      call.setWFnEval(exact);
    }
  }

  private static boolean subtracts(WindowFunctionDef call) {
    return (call.getName().equalsIgnoreCase("sum") || call.getName().equalsIgnoreCase("avg"))
        && !call.getWindowFrame().isStartUnbounded();
  }

  private GenericUDAFEvaluator function() {
    return requireNonNull(function);
  }

  @Override
  protected BasePartitionEvaluator createPartitionEvaluator(
      WindowFrameDef frame,
      PTFPartition rows,
      List<PTFExpressionDef> arguments,
      ObjectInspector output,
      boolean nullsLast) {
    return frame.isEndUnbounded()
        ? new Suffixes(this, frame, rows, arguments, output, nullsLast)
        : super.createPartitionEvaluator(frame, rows, arguments, output, nullsLast);
  }

  @Override
  public ObjectInspector init(Mode mode, ObjectInspector[] arguments) throws HiveException {
    super.init(mode, arguments);
    return function().init(mode, arguments);
  }

  @Override
  @SuppressWarnings("deprecation") // Hive's own signature.
  public AggregationBuffer getNewAggregationBuffer() throws HiveException {
    return function().getNewAggregationBuffer();
  }

  @Override
  @SuppressWarnings("deprecation")
  public void reset(AggregationBuffer state) throws HiveException {
    function().reset(state);
  }

  @Override
  @SuppressWarnings("deprecation")
  public void iterate(AggregationBuffer state, Object[] arguments) throws HiveException {
    function().iterate(state, arguments);
  }

  @Override
  @SuppressWarnings("deprecation")
  public Object terminatePartial(AggregationBuffer state) throws HiveException {
    return function().terminatePartial(state);
  }

  @Override
  @SuppressWarnings("deprecation")
  public void merge(AggregationBuffer state, Object partial) throws HiveException {
    function().merge(state, partial);
  }

  @Override
  @SuppressWarnings("deprecation")
  public Object terminate(AggregationBuffer state) throws HiveException {
    return function().terminate(state);
  }

  /** Frames that reach the partition's end, all found in one pass backwards. */
  private static final class Suffixes extends BasePartitionEvaluator {
    private @Nullable Object[] fromRow = {};

    Suffixes(
        GenericUDAFEvaluator function,
        WindowFrameDef frame,
        PTFPartition rows,
        List<PTFExpressionDef> arguments,
        ObjectInspector output,
        boolean nullsLast) {
      super(function, frame, rows, arguments, output, nullsLast);
    }

    @Override
    public @Nullable Object iterate(int row, LeadLagInfo leadsAndLags) throws HiveException {
      if (leadsAndLags.getLeadLagExprs() != null) {
        // SUM(LAG(x)) needs Hive's iterator.
        return super.iterate(row, leadsAndLags);
      }
      if (row == 0) {
        sumBackwards();
      }
      Range frame = PTFRangeUtil.getRange(winFrame, row, partition, nullsLast);
      return frame.getSize() > 0 ? fromRow[frame.getStart()] : null;
    }

    @SuppressWarnings("deprecation")
    private void sumBackwards() throws HiveException {
      fromRow = new Object[partition.size()];
      AggregationBuffer state = wrappedEvaluator.getNewAggregationBuffer();
      PTFExpressionDef argument = parameters.get(0);
      for (int row = fromRow.length - 1; row >= 0; row--) {
        wrappedEvaluator.aggregate(
            state, new Object[] {argument.getExprEvaluator().evaluate(partition.getAt(row))});
        fromRow[row] =
            ObjectInspectorUtils.copyToStandardObject(wrappedEvaluator.evaluate(state), outputOI);
      }
    }
  }
}

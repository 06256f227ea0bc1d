package io.hivejoin.engine.embedded.guard;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import org.apache.hadoop.hive.ql.exec.PTFPartition;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFunctionDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.ptf.BasePartitionEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window function from the rows of each frame. Hive's shortcuts subtract the rows that
 * have left the frame, so a frame of NULLs has the sum 0 and the average NaN, and one large DOUBLE
 * spoils the frames after it. FIRST_VALUE ... IGNORE NULLS keeps a value that has left.
 */
public final class FrameEvaluator extends GenericUDAFEvaluator {
  private @Nullable GenericUDAFEvaluator function;
  private boolean slides;
  private boolean averages;

  /** For Hive, which sends plans to tasks. */
  public FrameEvaluator() {}

  static void installIn(WindowFunctionDef call) {
    if (takesFaultyShortcut(call) && !(call.getWFnEval() instanceof FrameEvaluator)) {
      FrameEvaluator exact = new FrameEvaluator();
      exact.function = call.getWFnEval();
      exact.averages = call.getName().equalsIgnoreCase("avg");
      exact.slides =
          !call.isDistinct() && (exact.averages || call.getName().equalsIgnoreCase("sum"));
      call.setWFnEval(exact);
    }
  }

  private static boolean takesFaultyShortcut(WindowFunctionDef call) {
    WindowFrameDef frame = call.getWindowFrame();
    return switch (call.getName().toLowerCase(Locale.ROOT)) {
      case "sum", "avg" -> !frame.isStartUnbounded();
      case "first_value", "last_value" -> !frame.isStartUnbounded() && !frame.isEndUnbounded();
      default -> false;
    };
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
    return slides
        ? new SlidingSum(this, frame, rows, arguments, output, nullsLast, averages)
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
}

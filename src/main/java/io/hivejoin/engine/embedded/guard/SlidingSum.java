package io.hivejoin.engine.embedded.guard;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.PTFPartition;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.parse.LeadLagInfo;
import org.apache.hadoop.hive.ql.plan.ptf.PTFExpressionDef;
import org.apache.hadoop.hive.ql.plan.ptf.WindowFrameDef;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.ptf.BasePartitionEvaluator;
import org.apache.hadoop.hive.ql.udf.ptf.PTFRangeUtil;
import org.apache.hadoop.hive.ql.udf.ptf.Range;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.LongWritable;
import org.jspecify.annotations.Nullable;

/**
 * SUM or AVG of a moving frame, with no subtraction and in constant time for each row. The frame is
 * a queue made of two stacks, and the older stack holds the total from each of its rows onwards.
 */
final class SlidingSum extends BasePartitionEvaluator {
  /** Only the sum of the result's type is used. The decimal one is null once it has overflowed. */
  private record Total(long count, long whole, double real, @Nullable HiveDecimal exact) {
    static final Total NONE = new Total(0, 0, 0, HiveDecimal.ZERO);

    Total plus(Total other) {
      return new Total(
          count + other.count,
          whole + other.whole,
          real + other.real,
          exact == null || other.exact == null
              ? null
              : other.exact.signum() == 0 ? exact : exact.add(other.exact));
    }
  }

  private final boolean averages;
  private final PrimitiveObjectInspector result;
  private final Deque<Total> older = new ArrayDeque<>();
  private final Deque<Total> newer = new ArrayDeque<>();
  private Total ofNewer = Total.NONE;
  private int end;

  SlidingSum(
      GenericUDAFEvaluator function,
      WindowFrameDef frame,
      PTFPartition rows,
      List<PTFExpressionDef> arguments,
      ObjectInspector output,
      boolean nullsLast,
      boolean averages) {
    super(function, frame, rows, arguments, output, nullsLast);
    this.averages = averages;
    this.result = (PrimitiveObjectInspector) output;
  }

  @Override
  public @Nullable Object iterate(int row, LeadLagInfo leadsAndLags) throws HiveException {
    if (leadsAndLags.getLeadLagExprs() != null) {
      // SUM(LAG(x)) needs Hive's iterator.
      return super.iterate(row, leadsAndLags);
    }
    Range frame = PTFRangeUtil.getRange(winFrame, row, partition, nullsLast);
    if (row == 0 || frame.getStart() >= end || frame.getStart() < start() || frame.getEnd() < end) {
      older.clear();
      newer.clear();
      ofNewer = Total.NONE;
      end = frame.getStart();
    }
    while (start() < frame.getStart()) {
      dropOldest();
    }
    for (; end < frame.getEnd(); end++) {
      newer.push(valueAt(end));
      ofNewer = ofNewer.plus(newer.element());
    }
    return resultOf(older.isEmpty() ? ofNewer : older.element().plus(ofNewer));
  }

  private int start() {
    return end - older.size() - newer.size();
  }

  private void dropOldest() {
    if (older.isEmpty()) {
      for (Total onwards = Total.NONE; !newer.isEmpty(); ) {
        onwards = onwards.plus(newer.pop());
        older.push(onwards);
      }
      ofNewer = Total.NONE;
    }
    older.pop();
  }

  private Total valueAt(int row) throws HiveException {
    PTFExpressionDef argument = parameters.get(0);
    Object value = argument.getExprEvaluator().evaluate(partition.getAt(row));
    if (value == null) {
      return Total.NONE;
    }
    PrimitiveObjectInspector type = (PrimitiveObjectInspector) argument.getOI();
    try {
      return switch (result.getPrimitiveCategory()) {
        case LONG ->
            new Total(1, PrimitiveObjectInspectorUtils.getLong(value, type), 0, HiveDecimal.ZERO);
        case DOUBLE ->
            new Total(1, 0, PrimitiveObjectInspectorUtils.getDouble(value, type), HiveDecimal.ZERO);
        default -> new Total(1, 0, 0, PrimitiveObjectInspectorUtils.getHiveDecimal(value, type));
      };
    } catch (NumberFormatException notANumber) {
      // Hive's own SUM passes over such a string.
      return Total.NONE;
    }
  }

  private @Nullable Object resultOf(Total total) {
    if (total.count == 0 || total.exact == null) {
      return null;
    }
    return switch (result.getPrimitiveCategory()) {
      case LONG -> new LongWritable(total.whole);
      case DOUBLE -> new DoubleWritable(averages ? total.real / total.count : total.real);
      default -> {
        HiveDecimal value =
            HiveDecimal.enforcePrecisionScale(
                averages ? total.exact.divide(HiveDecimal.create(total.count)) : total.exact,
                result.precision(),
                result.scale());
        yield value == null ? null : new HiveDecimalWritable(value);
      }
    };
  }
}

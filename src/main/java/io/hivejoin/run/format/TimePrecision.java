package io.hivejoin.run.format;

import io.hivejoin.engine.InOrder;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the unit of Parquet's timestamps. Fewer programs read nanoseconds, and they reach less
 * far.
 */
final class TimePrecision {
  private static final long FIRST_MILLISECOND = startOf(1678);
  private static final long END_MILLISECOND = startOf(2262);

  private boolean fine;
  private boolean far;

  private TimePrecision() {}

  private static long startOf(int year) {
    return LocalDate.of(year, 1, 1).atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
  }

  static boolean needsNanos(TypedRows rows) throws IOException {
    TimePrecision all = new TimePrecision();
    if (rows.types().stream().anyMatch(type -> type.getTypeName().contains("timestamp"))) {
      InOrder.map(
          rows.parts(),
          TimePrecision::of,
          part -> {
            all.fine |= part.fine;
            all.far |= part.far;
          });
    }
    if (all.fine && all.far) {
      throw new IOException(
          "Parquet cannot hold both nanoseconds and times outside the years 1678 to 2261; write ORC");
    }
    return all.fine;
  }

  private static TimePrecision of(TypedRows.Part part) throws IOException {
    TimePrecision times = new TimePrecision();
    if (part instanceof WrittenPart written) {
      written.forEachBatch(times::noteBatch);
    } else {
      part.forEach(times::noteValue);
    }
    return times;
  }

  private void noteBatch(VectorizedRowBatch batch) {
    for (ColumnVector vector : batch.cols) {
      if (vector instanceof TimestampColumnVector times) {
        for (int row = 0; row < batch.size; row++) {
          if (!times.isNull[row]) {
            note(times.time[row], times.nanos[row]);
          }
        }
      }
    }
  }

  private void noteValue(@Nullable Object value) {
    if (value instanceof Timestamp time) {
      note(time.toEpochMilli(), time.getNanos());
    } else if (value instanceof Iterable<?> values) {
      values.forEach(this::noteValue);
    } else if (value instanceof Map<?, ?> map) {
      noteValue(List.of(map.keySet(), map.values()));
    }
  }

  private void note(long millisecond, int nanos) {
    fine |= nanos % 1000 != 0;
    far |= millisecond < FIRST_MILLISECOND || millisecond >= END_MILLISECOND;
  }
}

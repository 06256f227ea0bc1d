package io.hivejoin.hive.scan;

import io.hivejoin.text.Records;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.jspecify.annotations.Nullable;

/** The {@code record} column of a batch of rows, with the fields that framing found. */
public final class RecordVector extends BytesColumnVector {
  private @Nullable RecordBatch batch;

  void set(RecordBatch newBatch) {
    batch = newBatch;
    Records records = newBatch.records;
    for (int row = 0; row < records.size(); row++) {
      vector[row] = records.text();
      start[row] = records.start(row);
      length[row] = records.length(row);
    }
  }

  public @Nullable RecordBatch batch() {
    return batch;
  }
}

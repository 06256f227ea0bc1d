package io.hivejoin.hive.scan;

import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The {@code record} column of one row, with the fields that framing found. */
public final class RecordText extends Text {
  private @Nullable RecordBatch batch;
  private int index;

  void set(RecordBatch newBatch, int newIndex) {
    batch = newBatch;
    index = newIndex;
    set(newBatch.records.text(), newBatch.records.start(index), newBatch.records.length(index));
  }

  public @Nullable RecordBatch batch() {
    return batch;
  }

  public int index() {
    return index;
  }
}

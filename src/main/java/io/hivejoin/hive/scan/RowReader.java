package io.hivejoin.hive.scan;

import java.io.IOException;
import org.apache.hadoop.hive.ql.io.RecordIdentifier;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Hands over one record at a time, where Hive does not vectorize. */
final class RowReader extends SourceReader {
  private @Nullable RecordBatch batch;
  private int next;

  RowReader(RecordSource source) {
    super(source);
  }

  @Override
  public Writable createValue() {
    return new RecordText();
  }

  @Override
  public boolean next(RecordIdentifier key, Writable value) throws IOException {
    if (batch == null || next == batch.records.size()) {
      batch = source.next();
      next = 0;
    }
    if (batch == null) {
      return false;
    }
    ((RecordText) value).set(batch, next++);
    return true;
  }
}

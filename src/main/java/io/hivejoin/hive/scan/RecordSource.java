package io.hivejoin.hive.scan;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The records of a split, a batch at a time. */
interface RecordSource extends Closeable {
  /** Returns at least one record, valid until the next call; null at the end. */
  @Nullable RecordBatch next() throws IOException;

  float progress();
}

package io.hivejoin.hive.scan;

import java.io.IOException;
import org.apache.hadoop.hive.ql.io.RecordIdentifier;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.RecordReader;

/** What the readers of rows and of batches of rows share. */
abstract class SourceReader implements RecordReader<RecordIdentifier, Writable> {
  final RecordSource source;

  SourceReader(RecordSource source) {
    this.source = source;
  }

  /** With a key of any other class, Hive looks up five settings for each row. */
  @Override
  public RecordIdentifier createKey() {
    return new RecordIdentifier();
  }

  /** At position 0, Hive looks the table up again for each row, to skip its header. */
  @Override
  public long getPos() {
    return 1;
  }

  @Override
  public float getProgress() {
    return source.progress();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}

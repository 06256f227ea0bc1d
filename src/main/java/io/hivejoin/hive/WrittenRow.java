package io.hivejoin.hive;

import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;

/** A row with its line end, on its way from {@link RowSerDe} to one of our output formats. */
final class WrittenRow implements Writable {
  final RowWriter writer = new RowWriter(Separator.TAB);

  @Override
  public void write(DataOutput out) throws IOException {
    out.write(writer.bytes(), 0, writer.length());
  }

  @Override
  public void readFields(DataInput in) {
    throw new UnsupportedOperationException("rows are read by RowInputFormat");
  }
}

package io.hivejoin.hive;

import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.Writable;

/** Rows with their line ends, on their way from {@link RowSerDe} to one of our output formats. */
final class WrittenRows implements Writable {
  final RowWriter writer = new RowWriter(Separator.TAB);
  private int[] ends = new int[16];
  private int size;

  void clear() {
    writer.clear();
    size = 0;
  }

  void endRow() {
    writer.endRow();
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, size * 2);
    }
    ends[size++] = writer.length();
  }

  int size() {
    return size;
  }

  /** Returns where each row ends in the writer's bytes, after its line end. */
  int[] ends() {
    return ends;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.write(writer.bytes(), 0, writer.length());
  }

  @Override
  public void readFields(DataInput in) {
    throw new UnsupportedOperationException("rows are read by RowInputFormat");
  }
}

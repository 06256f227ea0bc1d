package io.hivejoin.engine.batch;

import java.nio.ByteBuffer;
import org.apache.hadoop.io.BytesWritable;

/** Rows in the form of a {@link Block}, as they came. */
final class RowBuffer {
  private ByteBuffer buffer = ByteBuffer.allocate(0);
  private int rows;

  void add(BytesWritable key, BytesWritable value) {
    room(Block.ROW_HEAD + key.getLength() + value.getLength())
        .putInt(key.getLength())
        .putInt(value.getLength())
        .put(key.getBytes(), 0, key.getLength())
        .put(value.getBytes(), 0, value.getLength());
  }

  /** Adds the present row of a block. */
  void add(Block from) {
    int length = from.rowEnd - from.rowStart();
    room(length).put(from.bytes, from.rowStart(), length);
  }

  private ByteBuffer room(int length) {
    if (length > buffer.remaining()) {
      buffer =
          ByteBuffer.allocate(Math.max(size() + length, size() + (size() >> 1))).put(buffer.flip());
    }
    rows++;
    return buffer;
  }

  int rows() {
    return rows;
  }

  int size() {
    return buffer.position();
  }

  Block read() {
    return new Block(buffer.array(), 0, size());
  }

  void clear() {
    buffer.clear();
    rows = 0;
  }
}

package io.hivejoin.engine.batch;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Walks the rows of a block. Tez spends more on a record than on its bytes, so rows travel in
 * blocks: each as the lengths of its key and value, and then both as Hive serialized them.
 */
final class Block implements Comparable<Block> {
  static final int ROW_HEAD = 2 * Integer.BYTES;

  final byte[] bytes;
  private final ByteBuffer lengths;
  private final int end;
  int keyStart;
  int valueStart;
  int rowEnd;

  /** Stands before the first row. */
  Block(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.lengths = ByteBuffer.wrap(bytes);
    this.rowEnd = start;
    this.end = end;
  }

  boolean next() {
    if (rowEnd == end) {
      return false;
    }
    moveTo(rowEnd);
    return true;
  }

  void moveTo(int row) {
    keyStart = row + ROW_HEAD;
    valueStart = keyStart + lengths.getInt(row);
    rowEnd = valueStart + lengths.getInt(row + Integer.BYTES);
  }

  int rowStart() {
    return keyStart - ROW_HEAD;
  }

  int keyLength() {
    return valueStart - keyStart;
  }

  int valueLength() {
    return rowEnd - valueStart;
  }

  /** Compares the keys of the present rows, as Tez would. */
  @Override
  public int compareTo(Block other) {
    return Arrays.compareUnsigned(
        bytes, keyStart, valueStart, other.bytes, other.keyStart, other.valueStart);
  }
}

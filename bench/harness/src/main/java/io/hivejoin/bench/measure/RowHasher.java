package io.hivejoin.bench.measure;

import java.io.IOException;
import java.io.InputStream;

/**
 * Hashes the rows of tab-separated files with RFC 4180 quoting. It makes no strings, since a result
 * can have tens of millions of rows.
 */
final class RowHasher {
  private static final long FNV_OFFSET = 0xcbf29ce484222325L;
  private static final long FNV_PRIME = 0x100000001b3L;

  /** No byte has this value, so a quoted tab hashes differently from a separator. */
  private static final int END_OF_FIELD = 256;

  private enum State {
    ROW_START,
    FIELD_START,
    UNQUOTED,
    QUOTED,
    AFTER_QUOTE
  }

  private final boolean inOrder;
  private State state = State.ROW_START;
  private boolean inHeader;
  private long rowHash = FNV_OFFSET;
  private long hashSum;
  private long rows;

  RowHasher(boolean inOrder) {
    this.inOrder = inOrder;
  }

  void read(InputStream file, boolean hasHeader) throws IOException {
    inHeader = hasHeader;
    byte[] buffer = new byte[1 << 16];
    for (int length = file.read(buffer); length >= 0; length = file.read(buffer)) {
      for (int index = 0; index < length; index++) {
        accept(Byte.toUnsignedInt(buffer[index]));
      }
    }
    if (state != State.ROW_START) {
      endRow();
    }
  }

  RowDigest digest() {
    return new RowDigest(rows, hashSum);
  }

  private void accept(int symbol) {
    if (state == State.QUOTED) {
      if (symbol == '"') {
        state = State.AFTER_QUOTE;
      } else {
        add(symbol);
      }
    } else if (symbol == '\n') {
      endRow();
    } else if (symbol == '\t') {
      add(END_OF_FIELD);
      state = State.FIELD_START;
    } else if (symbol == '"' && state != State.UNQUOTED) {
      if (state == State.AFTER_QUOTE) {
        add(symbol);
      }
      state = State.QUOTED;
    } else {
      add(symbol);
      state = State.UNQUOTED;
    }
  }

  private void add(int symbol) {
    rowHash = (rowHash ^ symbol) * FNV_PRIME;
  }

  private void endRow() {
    if (!inHeader) {
      rows++;
      hashSum += scramble(inOrder ? rowHash + scramble(rows) : rowHash);
    }
    inHeader = false;
    rowHash = FNV_OFFSET;
    state = State.ROW_START;
  }

  /** SplitMix64's finalizer: FNV alone is so nearly linear that errors could cancel in a sum. */
  private static long scramble(long hash) {
    long mixed = (hash ^ (hash >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}

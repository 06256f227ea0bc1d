package io.hivejoin.engine.batch;

import io.hivejoin.bytes.Lanes;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Sorts rows by their keys, five bytes at a time. These lie in one number with the row's index, so
 * the sort itself never looks at a row. No key of Hive's is the start of another.
 */
final class RowOrder {
  private static final int INDEX_BITS = 23;
  private static final int STEP = 5;
  static final int MOST_ROWS = 1 << INDEX_BITS;

  /** Rows whose keys agree in their first {@code depth} bytes. */
  private record Tie(int from, int to, int depth) {}

  private final Block row;
  private final int[] starts;
  private final long[] words;
  private final Deque<Tie> ties = new ArrayDeque<>();

  RowOrder(RowBuffer rows) {
    row = rows.read();
    starts = new int[rows.rows()];
    words = new long[rows.rows()];
    for (int index = 0; row.next(); index++) {
      starts[index] = row.rowStart();
      words[index] = index;
    }
    ties.push(new Tie(0, words.length, 0));
    while (!ties.isEmpty()) {
      resolve(ties.pop());
    }
  }

  /** Returns a block that stands at the row of a rank, until the next call. */
  Block at(int rank) {
    row.moveTo(starts[(int) words[rank] & (MOST_ROWS - 1)]);
    return row;
  }

  private void resolve(Tie tie) {
    boolean goesOn = false;
    for (int rank = tie.from; rank < tie.to; rank++) {
      int left = at(rank).keyLength() - tie.depth;
      long next =
          left <= 0 ? 0 : Lanes.from(row.bytes, row.keyStart + tie.depth) & Lanes.first(left);
      words[rank] =
          Long.reverseBytes(next) >>> (Long.SIZE - STEP * Byte.SIZE) << INDEX_BITS
              | (words[rank] & (MOST_ROWS - 1));
      goesOn |= left > STEP;
    }
    Arrays.sort(words, tie.from, tie.to);
    for (int from = tie.from, to = from + 1; goesOn && to <= tie.to; to++) {
      if (to == tie.to || words[to] >>> INDEX_BITS != words[from] >>> INDEX_BITS) {
        if (to - from > 1) {
          ties.push(new Tie(from, to, tie.depth + STEP));
        }
        from = to;
      }
    }
  }
}

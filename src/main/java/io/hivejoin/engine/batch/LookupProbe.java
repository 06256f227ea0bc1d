package io.hivejoin.engine.batch;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.bytes.Pages;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainer;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;

/**
 * One task's view of a {@link LookupTable}. It finds all keys of a batch at once, so that their
 * cache misses overlap, and lists the matches as Hive's joins want them: as runs of one row each.
 */
final class LookupProbe {
  private static final int ROWS = VectorizedRowBatch.DEFAULT_SIZE;
  static final int[] EACH = IntStream.range(0, ROWS).toArray();
  static final int[] ONES = IntStream.generate(() -> 1).limit(ROWS).toArray();

  final LookupRows[] matches;
  final int[] matchedRows = new int[ROWS];
  final boolean[] matchedOnce = new boolean[ROWS];

  private final LookupTable table;
  private final BatchKeys reader;
  // The conditions that a row must meet to match, and what computes its keys.
  private final VectorExpression[] preparation;
  private final int[] entries = new int[ROWS];
  private final BitSet matchedKeys = new BitSet();

  @SuppressWarnings("UnusedVariable") // Java would drop reads whose values go nowhere.
  private long fetched;

  LookupProbe(MapJoinTableContainer lookup, VectorMapJoinInfo join) {
    table = (LookupTable) lookup;
    reader = new BatchKeys(join.getBigTableKeyColumnMap(), join.getBigTableKeyTypeInfos());
    preparation =
        ArrayUtils.addAll(
            join.getBigTableFilterExpressions(), join.getSlimmedBigTableKeyExpressions());
    matches = Stream.generate(() -> new LookupRows(table)).limit(ROWS).toArray(LookupRows[]::new);
  }

  /** Returns how many rows of a batch match. */
  int find(VectorizedRowBatch batch) throws HiveException {
    for (int step = 0; step < preparation.length && batch.size > 0; step++) {
      preparation[step].evaluate(batch);
    }
    reader.read(batch);
    table.index.findEach(reader.keys, entries);
    int matched = 0;
    long sum = 0;
    for (int key = 0; key < batch.size; key++) {
      if (entries[key] != KeyCounts.ABSENT) {
        long number = table.index.number(entries[key]);
        matchedRows[matched] = batch.selectedInUse ? batch.selected[key] : key;
        matchedOnce[matched] = LookupTable.rowBefore(number) == KeyCounts.ABSENT;
        matches[matched++].number = number;
        sum += fetch(LookupTable.newestOf(number)) + fetch(LookupTable.rowBefore(number));
        if (table.keepsUnmatched) {
          matchedKeys.set(entries[key]);
        }
      }
    }
    fetched = sum;
    return matched;
  }

  /** Brings a row into the cache. */
  private long fetch(int row) {
    if (row == KeyCounts.ABSENT) {
      return 0;
    }
    byte[] page = table.pages.pageOf(row);
    // Even a short row may lie in two cache lines.
    return (long) page[Pages.startOf(row)]
        + page[Math.min(Pages.startOf(row) + 23, page.length - 1)];
  }

  /** Returns the numbers of the keys that no row has matched. */
  long[] unmatched() {
    return Arrays.stream(table.index.entries())
        .filter(entry -> !matchedKeys.get(entry))
        .mapToLong(table.index::number)
        .toArray();
  }
}

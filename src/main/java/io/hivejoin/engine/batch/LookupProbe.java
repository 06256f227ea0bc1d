package io.hivejoin.engine.batch;

import static com.google.common.base.Preconditions.checkElementIndex;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.bytes.Keys;
import io.hivejoin.bytes.Pages;
import org.apache.hadoop.hive.ql.exec.JoinUtil.JoinResult;
import org.apache.hadoop.hive.ql.exec.persistence.MatchTracker;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinBytesHashMap;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMapResult;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinNonMatchedIterator;
import org.apache.hadoop.hive.serde2.WriteBuffers.ByteSegmentRef;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/**
 * One task's view of a {@link LookupTable}. It finds all keys of a batch before Hive asks for each
 * in turn.
 */
final class LookupProbe implements VectorMapJoinBytesHashMap {
  private final Pages pages;
  private final KeyCounts index;
  private final Keys keys = new Keys();
  private final Values values = new Values();

  private BytesColumnVector column = new BytesColumnVector(0);
  // For each key that is not NULL: its row in the batch, and its entry and number in the index.
  private int[] batchRows = {};
  private int[] entries = {};
  private long[] numbers = {};
  private int asked;

  @SuppressWarnings("UnusedVariable") // Java would drop reads whose values go nowhere.
  private long fetched;

  LookupProbe(LookupTable table) {
    pages = table.pages;
    index = table.index;
  }

  void findAll(VectorizedRowBatch batch, BytesColumnVector keyColumn) {
    column = keyColumn;
    if (batchRows.length < batch.size) {
      batchRows = new int[batch.size];
      entries = new int[batch.size];
      numbers = new long[batch.size];
    }
    gatherKeys(batch);
    index.findEach(keys, entries);
    fetchRows();
    asked = 0;
  }

  private void gatherKeys(VectorizedRowBatch batch) {
    keys.clear();
    for (int i = 0, size = column.isRepeating ? 1 : batch.size; i < size; i++) {
      int row = batch.selectedInUse && !column.isRepeating ? batch.selected[i] : i;
      if (column.noNulls || !column.isNull[row]) {
        batchRows[keys.size()] = row;
        keys.add(column.vector[row], column.start[row], column.length[row]);
      }
    }
  }

  /** Brings the two newest rows of each key into the cache. */
  private void fetchRows() {
    long sum = 0;
    for (int key = 0; key < keys.size(); key++) {
      long number = entries[key] == KeyCounts.ABSENT ? 0 : index.number(entries[key]);
      numbers[key] = number;
      sum += fetch(LookupTable.newestOf(number)) + fetch(LookupTable.rowBefore(number));
    }
    fetched = sum;
  }

  private long fetch(int row) {
    if (row == KeyCounts.ABSENT) {
      return 0;
    }
    byte[] page = pages.pageOf(row);
    // Even a short row may lie in two cache lines.
    return (long) page[Pages.startOf(row)]
        + page[Math.min(Pages.startOf(row) + 23, page.length - 1)];
  }

  /** Hive asks in the order of the batch, and skips a key that equals the one before. */
  @Override
  public JoinResult lookup(byte[] text, int start, int length, VectorMapJoinHashMapResult result) {
    int key = asked;
    while (column.start[batchRows[key]] != start
        || column.length[batchRows[key]] != length
        || column.vector[batchRows[key]] != text) {
      key++;
    }
    checkElementIndex(key, keys.size());
    asked = key + 1;
    ((Matches) result).number = numbers[key];
    result.setJoinResult(numbers[key] == 0 ? JoinResult.NOMATCH : JoinResult.MATCH);
    return result.joinResult();
  }

  /** Only a full outer join tracks its matches. */
  @Override
  public JoinResult lookup(
      byte[] text,
      int start,
      int length,
      VectorMapJoinHashMapResult result,
      @Nullable MatchTracker none) {
    return lookup(text, start, length, result);
  }

  @Override
  public VectorMapJoinHashMapResult createHashMapResult() {
    return new Matches();
  }

  @Override
  public int size() {
    return index.size();
  }

  @Override
  public long getEstimatedMemorySize() {
    return index.bytes();
  }

  @Override
  public void putRow(long hash, BytesWritable key, BytesWritable value) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean containsLongKey(long key) {
    throw new UnsupportedOperationException();
  }

  @Override
  public MatchTracker createMatchTracker() {
    throw new UnsupportedOperationException();
  }

  @Override
  public VectorMapJoinNonMatchedIterator createNonMatchedIterator(MatchTracker tracker) {
    throw new UnsupportedOperationException();
  }

  @Override
  public int spillPartitionId() {
    throw new UnsupportedOperationException();
  }

  private final class Matches extends VectorMapJoinHashMapResult {
    private long number;
    private int next;

    @Override
    public boolean hasRows() {
      return number != 0;
    }

    @Override
    public boolean isSingleRow() {
      return LookupTable.rowBefore(number) == KeyCounts.ABSENT;
    }

    @Override
    public boolean isCappedCountAvailable() {
      return false;
    }

    @Override
    public int cappedCount() {
      throw new UnsupportedOperationException();
    }

    @Override
    public @Nullable ByteSegmentRef first() {
      next = LookupTable.newestOf(number);
      return next();
    }

    @Override
    public @Nullable ByteSegmentRef next() {
      if (next == KeyCounts.ABSENT) {
        return null;
      }
      long head = pages.head(next);
      values.page = pages.pageOf(next);
      values.reset((long) Pages.startOf(next) + Long.BYTES, LookupTable.lengthOf(head));
      next = LookupTable.rowBefore(head);
      return values;
    }

    @Override
    public String getDetailedHashMapResultPositionString() {
      return "row " + LookupTable.newestOf(number);
    }
  }

  private static final class Values extends ByteSegmentRef {
    private byte[] page = {};

    @Override
    public byte[] getBytes() {
      return page;
    }
  }
}

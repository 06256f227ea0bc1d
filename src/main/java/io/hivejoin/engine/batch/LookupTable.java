package io.hivejoin.engine.batch;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.bytes.Keys;
import io.hivejoin.bytes.Pages;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.fast.VectorMapJoinFastTableContainer;
import org.apache.hadoop.hive.ql.plan.JoinDesc;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.serde2.SerDeException;

/**
 * The rows of a lookup by key, shared by all tasks of a join. A key's number is its two newest
 * rows. A row is the row before it and its length, then its values as Hive serialized them, and in
 * a full join its key.
 */
final class LookupTable extends VectorMapJoinFastTableContainer {
  final Pages pages = new Pages();
  final KeyCounts index = new KeyCounts(pages);
  final boolean keepsUnmatched;
  private final boolean oneRowForEachKey;

  LookupTable(MapJoinDesc join, Configuration conf) throws SerDeException {
    super(join, conf, 1, 1);
    keepsUnmatched = join.getConds()[0].getType() == JoinDesc.FULL_OUTER_JOIN;
    oneRowForEachKey = join.getConds()[0].getType() == JoinDesc.LEFT_SEMI_JOIN;
  }

  static int newestOf(long number) {
    return (int) number;
  }

  /** Takes the number of a key, or the head of a row. */
  static int rowBefore(long head) {
    return (int) (head >>> 32);
  }

  static int lengthOf(long head) {
    return (int) head;
  }

  /** Takes a key for each of the rows that start at the given places of a block. */
  void add(Keys keys, Block rows, int[] starts) {
    int[] entries = new int[keys.size()];
    index.findEach(keys, entries);
    for (int row = 0; row < keys.size(); row++) {
      int key = entries[row] == KeyCounts.ABSENT ? index.enter(keys, row) : entries[row];
      long before = pages.head(key) << 32;
      if (before == 0 || !oneRowForEachKey) {
        rows.moveTo(starts[row]);
        pages.setHead(key, before | store(rows, before));
      }
    }
  }

  private int store(Block row, long before) {
    int keyLength = keepsUnmatched ? row.keyLength() : 0;
    int stored = pages.allocate(Long.BYTES + row.valueLength() + keyLength);
    pages.setHead(stored, before | row.valueLength());
    byte[] page = pages.pageOf(stored);
    int at = Pages.startOf(stored) + Long.BYTES;
    System.arraycopy(row.bytes, row.valueStart, page, at, row.valueLength());
    System.arraycopy(row.bytes, row.keyStart, page, at + row.valueLength(), keyLength);
    return stored;
  }

  /** Hive skips an inner join with an empty table. */
  @Override
  public int size() {
    return index.size();
  }
}

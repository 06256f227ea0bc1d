package io.hivejoin.engine.batch;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.bytes.Keys;
import io.hivejoin.bytes.Pages;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.fast.VectorMapJoinFastTableContainer;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.serde2.SerDeException;

/**
 * The rows of a lookup by key, shared by all tasks of a join. A key's number is its two newest
 * rows. A row is the row before it and its length, then its values as Hive serialized them.
 */
final class LookupTable extends VectorMapJoinFastTableContainer {
  final Pages pages;
  final KeyCounts index;

  private LookupTable(MapJoinDesc join, Configuration conf, Builder built) throws SerDeException {
    super(join, conf, 1, 1);
    pages = built.pages;
    index = built.index;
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

  /** Takes rows whose values lie in one array, and then that array. */
  static final class Builder {
    private final Pages pages = new Pages();
    private final KeyCounts index = new KeyCounts(pages);
    private final Keys keys = new Keys();
    private int[] entries = new int[16];
    private int[] starts = new int[16];
    private int[] lengths = new int[16];

    void add(byte[] key, int keyStart, int keyLength, int valueStart, int valueLength) {
      int row = keys.size();
      if (row == starts.length) {
        entries = new int[row * 2];
        starts = Arrays.copyOf(starts, row * 2);
        lengths = Arrays.copyOf(lengths, row * 2);
      }
      keys.add(key, keyStart, keyLength);
      starts[row] = valueStart;
      lengths[row] = valueLength;
    }

    void store(byte[] values) {
      index.findEach(keys, entries);
      for (int row = 0; row < keys.size(); row++) {
        int key = entries[row] == KeyCounts.ABSENT ? index.enter(keys, row) : entries[row];
        int stored = pages.allocate(Long.BYTES + lengths[row]);
        long before = pages.head(key) << 32;
        pages.setHead(stored, before | lengths[row]);
        System.arraycopy(
            values,
            starts[row],
            pages.pageOf(stored),
            Pages.startOf(stored) + Long.BYTES,
            lengths[row]);
        pages.setHead(key, before | stored);
      }
      keys.clear();
    }

    LookupTable build(MapJoinDesc join, Configuration conf) throws SerDeException {
      return new LookupTable(join, conf, this);
    }
  }
}

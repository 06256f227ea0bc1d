package io.hivejoin.engine.batch;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.bytes.Pages;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.hashtable.VectorMapJoinHashMapResult;
import org.apache.hadoop.hive.serde2.WriteBuffers.ByteSegmentRef;
import org.jspecify.annotations.Nullable;

/** The rows of one key of a {@link LookupTable}, as Hive's joins read them. */
final class LookupRows extends VectorMapJoinHashMapResult {
  // The key's number in the table's index.
  long number;

  private final Pages pages;
  private final Values values = new Values();
  private int next;

  LookupRows(LookupTable table) {
    pages = table.pages;
  }

  @Override
  public boolean hasRows() {
    return true;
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

  private static final class Values extends ByteSegmentRef {
    private byte[] page = {};

    @Override
    public byte[] getBytes() {
      return page;
    }
  }
}

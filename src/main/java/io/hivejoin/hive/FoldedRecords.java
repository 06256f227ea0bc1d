package io.hivejoin.hive;

import io.hivejoin.text.KeyCounts;
import io.hivejoin.text.Layout;
import io.hivejoin.text.RecordScanner;
import io.hivejoin.text.Records;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Hands on each distinct record once, with its number of copies, as a combiner does in MapReduce.
 * Hive's own hash aggregation takes several times as long for a row. A record may come again after
 * the table of counts has filled up, so a query still sums the copies.
 */
final class FoldedRecords implements RecordSource {
  private static final long MOST_BYTES =
      Math.min(
          128L << 20,
          Runtime.getRuntime().maxMemory() / (16L * Runtime.getRuntime().availableProcessors()));

  private final RecordSource source;
  private final KeyCounts counts = new KeyCounts();
  private final WrittenRows keys = new WrittenRows();
  private final RowWriter row = new RowWriter(Separator.TAB);
  private final RecordScanner scanner = new RecordScanner(Layout.ofWrittenRows());
  private final RecordBatch folded = new RecordBatch();
  private final long[] copies = new long[RecordBatch.MOST];
  private int nextEntry = -1;
  private boolean worthFolding = true;

  FoldedRecords(RecordSource source) {
    this.source = source;
    folded.copies = copies;
  }

  @Override
  public @Nullable RecordBatch next() throws IOException {
    if (nextEntry < 0 && !worthFolding) {
      return source.next();
    }
    if (nextEntry < 0) {
      fill();
    }
    return nextEntry < 0 ? null : drainSome();
  }

  private void fill() throws IOException {
    counts.clear();
    long records = 0;
    while (counts.bytes() < MOST_BYTES) {
      RecordBatch batch = source.next();
      if (batch == null) {
        break;
      }
      if (records == 0) {
        folded.describe(batch.layout.rewritten(), "", 0);
      }
      records += batch.records.size();
      count(batch.records, batch.layout);
    }
    worthFolding = records >= counts.size() * 2L;
    nextEntry = counts.first();
  }

  private void count(Records records, Layout layout) {
    int columns = layout.columnCount();
    keys.clear();
    for (int record = 0; record < records.size(); record++) {
      for (int column = 0; column < columns; column++) {
        keys.writer.add(records, record, layout.placeOf(column));
      }
      keys.endRow();
    }
    counts.countEach(keys.writer.bytes(), keys.ends(), keys.size());
  }

  private RecordBatch drainSome() {
    row.clear();
    int size = 0;
    for (; size < RecordBatch.MOST && nextEntry >= 0; nextEntry = counts.next(nextEntry)) {
      byte[] key = counts.key(nextEntry);
      row.addWritten(key, 0, key.length - 1);
      row.endRow();
      copies[size++] = counts.sum(nextEntry);
    }
    folded.records.reset(row.bytes(), 0);
    int at = 0;
    while (at < row.length()) {
      at = scanner.scan(folded.records, at, row.length(), true);
    }
    return folded;
  }

  @Override
  public float progress() {
    return source.progress();
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}

package io.hivejoin.hive.scan;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.bytes.Keys;
import io.hivejoin.text.Layout;
import io.hivejoin.text.RecordScanner;
import io.hivejoin.text.Records;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hands on each distinct record once, with its number of copies, as a combiner does in MapReduce.
 * Hive's own hash aggregation takes several times as long for a row. A record may come again after
 * the table of counts has filled up, so a query still sums the copies.
 */
final class FoldedRecords implements RecordSource {
  static final long USUAL_BYTES =
      Math.min(
          128L << 20,
          Runtime.getRuntime().maxMemory() / (16L * Runtime.getRuntime().availableProcessors()));

  private final RecordSource source;
  private final long mostBytes;

  private final RowWriter row = new RowWriter(Separator.TAB);
  private final Keys.Reader fields =
      new Keys.Reader() {
        @Override
        protected void takeNull() {
          row.addNull();
        }

        @Override
        protected void take(byte[] value, int length) {
          row.add(value, 0, length);
        }
      };
  private final RecordScanner scanner = new RecordScanner(Layout.ofWrittenRows());
  private final RecordBatch folded = new RecordBatch();
  private final long[] copies = new long[RecordBatch.MOST];
  private KeyCounts counts = new KeyCounts();
  private int[] entries = {};
  private int drained;
  private boolean worthFolding = true;

  FoldedRecords(RecordSource source, long mostBytes) {
    this.mostBytes = mostBytes;
    this.source = source;
    folded.copies = copies;
  }

  @Override
  public @Nullable RecordBatch next() throws IOException {
    if (drained == entries.length) {
      if (!worthFolding) {
        return source.next();
      }
      fill();
    }
    return drained == entries.length ? null : drainSome();
  }

  private void fill() throws IOException {
    counts = new KeyCounts();
    Keys keys = new Keys();
    int[] found = new int[RecordBatch.MOST];
    long records = 0;
    while (records == 0 || counts.bytes() < mostBytes) {
      RecordBatch batch = source.next();
      if (batch == null) {
        break;
      }
      if (records == 0) {
        folded.describe(batch.layout.rewritten(), "", 0);
      }
      records += batch.records.size();
      keys.clear();
      addEach(keys, batch.records, placesRead(batch.layout));
      counts.countEach(keys, found);
    }
    worthFolding = records >= counts.size() * 2L;
    entries = counts.entries();
    drained = 0;
  }

  private static void addEach(Keys keys, Records records, int[] places) {
    for (int record = 0; record < records.size(); record++) {
      for (int place : places) {
        int field = records.field(record, place);
        if (field < 0) {
          keys.addNullPart();
        } else {
          keys.addPart(
              records.fieldBytes(field), records.fieldStart(field), records.fieldLength(field));
        }
      }
      keys.endKey();
    }
  }

  /** Leaves out the last columns that are not read: what a row lacks is NULL anyway. */
  private static int[] placesRead(Layout layout) {
    int columns = Math.max(1, layout.columnCount());
    while (columns > 1 && layout.placeOf(columns - 1) == Layout.NOWHERE) {
      columns--;
    }
    int[] places = new int[columns];
    Arrays.setAll(places, layout::placeOf);
    return places;
  }

  private RecordBatch drainSome() {
    row.clear();
    for (int size = 0; size < RecordBatch.MOST && drained < entries.length; size++) {
      int entry = entries[drained++];
      counts.readKey(entry, fields);

      row.endRow();
      copies[size] = counts.number(entry);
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

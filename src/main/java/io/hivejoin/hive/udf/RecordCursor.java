package io.hivejoin.hive.udf;

import io.hivejoin.hive.scan.RecordBatch;
import io.hivejoin.hive.scan.RecordText;
import io.hivejoin.text.Fault;
import io.hivejoin.text.FieldRules;
import io.hivejoin.text.Layout;
import io.hivejoin.text.RecordChecker;
import io.hivejoin.text.RecordScanner;
import io.hivejoin.text.Records;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** The fields of one record: those that the input format found, or else those of a fresh scan. */
final class RecordCursor {
  private final Records scanned = new Records();
  private final ParsedText<Layout> layouts = new ParsedText<>(Layout::parse);
  private Layout scannerLayout = Layout.ofWrittenRows();
  private RecordScanner scanner = new RecordScanner(scannerLayout);
  private FieldRules fieldRules = new FieldRules(scannerLayout);
  private final RowWriter line = new RowWriter(Separator.TAB);
  private @Nullable Layout checkerLayout;
  private @Nullable RecordChecker checker;
  private int record;
  private Layout layout = scannerLayout;
  private boolean holdsMoreRecords;

  Records records = scanned;

  /** Moves to the record of a call in row form. */
  void moveTo(Text text, Text layoutText) {
    RecordBatch batch = text instanceof RecordText ? ((RecordText) text).batch() : null;
    if (batch != null && batch.hasLayout(layoutText)) {
      moveTo(batch, ((RecordText) text).index());
    } else {
      scan(
          text.getBytes(),
          0,
          text.getLength(),
          layouts.of(layoutText.getBytes(), 0, layoutText.getLength()));
    }
  }

  void moveTo(RecordBatch batch, int index) {
    records = batch.records();
    record = index;
    layout = batch.layout();
    holdsMoreRecords = false;
  }

  Layout layoutOf(byte[] text, int start, int length) {
    return layouts.of(text, start, length);
  }

  void scan(byte[] text, int start, int length, Layout newLayout) {
    if (!newLayout.equals(scannerLayout)) {
      scannerLayout = newLayout;
      scanner = new RecordScanner(newLayout);
      fieldRules = new FieldRules(newLayout);
    }
    records = scanned;
    record = 0;
    layout = newLayout;
    scanned.reset(text, 0);
    holdsMoreRecords = scanner.scan(scanned, start, start + length, true) < start + length;
    fieldRules.apply(scanned);
  }

  /** Returns the handle of a column's value, or -1 if it is NULL. Columns count from 0. */
  int field(int column) {
    return records.field(record, layout.placeOf(column));
  }

  /** Returns the given columns as written fields, valid until the next call. */
  RowWriter line(int[] columns) {
    line.clear();
    for (int column : columns) {
      line.add(records, record, layout.placeOf(column));
    }
    return line;
  }

  @Nullable String fault() {
    if (holdsMoreRecords) {
      return "a line break outside quotes";
    }
    if (checker == null || !layout.equals(checkerLayout)) {
      checkerLayout = layout;
      checker = new RecordChecker(layout);
    }
    Fault fault = checker.faultOf(records, record);
    return fault == null ? null : fault.reason();
  }
}

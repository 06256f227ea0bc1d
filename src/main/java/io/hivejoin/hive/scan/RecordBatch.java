package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.Layout;
import io.hivejoin.text.Records;
import io.hivejoin.text.value.TypedValues;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * Scanned records with one layout. They travel with their column, so that no UDF scans them again.
 */
public final class RecordBatch {
  static final int MOST = 1024;

  final Records records = new Records();
  Layout layout = Layout.ofWrittenRows();
  byte[] layoutText = new byte[0];
  byte[] fileName = new byte[0];
  Text layoutWritable = new Text();
  Text fileWritable = new Text();
  long idBase;
  TypedValues values = new TypedValues(layout, 0);
  // Only for folded records, which have no position.
  long @Nullable [] copies;

  void describe(Layout newLayout, String file, long newIdBase) {
    layout = newLayout;
    layoutText = newLayout.encode().getBytes(UTF_8);
    fileName = file.getBytes(UTF_8);
    layoutWritable = new Text(layoutText);
    fileWritable = new Text(fileName);
    idBase = newIdBase;
    values = new TypedValues(newLayout, MOST);
  }

  public Records records() {
    return records;
  }

  public TypedValues values() {
    return values;
  }

  public Layout layout() {
    return layout;
  }

  /** Returns whether a {@code layout} argument is the very one that came with these records. */
  public boolean hasLayout(byte[] text, int start, int length) {
    return text == layoutText && start == 0 && length == text.length;
  }

  /** The same, for a call in row form. */
  @SuppressWarnings("ReferenceEquality")
  public boolean hasLayout(Text text) {
    return text == layoutWritable;
  }
}

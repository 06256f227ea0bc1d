package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Turns the fields that a scan found into a file's values: no box, NULLs, and its constants. */
public final class FieldRules {
  private final boolean boxed;
  private final byte[] side;
  private final @Nullable AlignedColumns aligned;
  private final boolean emptyIsText;
  private final NullWords nullWords;
  private final int[] numberPlaces;
  private final byte[][] constants;

  public FieldRules(Layout layout) {
    boxed = layout.drawing == Layout.Drawing.BOX;
    side = layout.separator.bytes;
    aligned =
        layout.drawing == Layout.Drawing.COLUMNS
            ? new AlignedColumns(layout.drawnLines().get(0))
            : null;
    emptyIsText = layout.emptyText == Layout.EmptyText.EMPTY_FIELD;
    nullWords = new NullWords(layout.nullWords());
    numberPlaces = layout.numberPlaces;
    constants =
        layout.constants().stream()
            .map(value -> (layout.nullWords().contains(value) ? "" : value).getBytes(UTF_8))
            .toArray(byte[][]::new);
  }

  /** Call it once, after the last record has been scanned. */
  public void apply(Records records) {
    records.addConstants(constants);
    if (boxed || aligned != null || emptyIsText || !nullWords.isEmpty()) {
      for (int record = 0; record < records.size(); record++) {
        applyToEachField(records, record);
      }
    }
    for (int place : numberPlaces) {
      for (int record = 0; records.mayHaveLetters && record < records.size(); record++) {
        NullWords.AMONG_NUMBERS.clear(records, record, place);
      }
    }
  }

  private void applyToEachField(Records records, int record) {
    // The box's sides leave an empty field at each end. A line that is cut off loses a value
    // instead, and so is short.
    if (boxed
        && records.width(record) > 1
        && Records.equal(side, records.text(), records.start(record), side.length)) {
      records.dropOuterFields(record);
    }
    if (aligned != null) {
      aligned.align(records, record);
    }
    if (emptyIsText) {
      records.makeEmptyFieldsText(record);
    }
    for (int place = 0; place < records.width(record); place++) {
      nullWords.clear(records, record, place);
    }
  }
}

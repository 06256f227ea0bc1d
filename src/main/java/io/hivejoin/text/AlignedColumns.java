package io.hivejoin.text;

import java.util.stream.IntStream;

/** Finds the cells of a line whose columns stand under runs of dashes, two blanks apart. */
final class AlignedColumns {
  private final int[] starts;
  private final int[] ends;
  private final int[] fields;

  AlignedColumns(String rule) {
    String padded = " " + rule + " ";
    starts = IntStream.range(0, rule.length()).filter(at -> padded.startsWith(" -", at)).toArray();
    ends =
        IntStream.rangeClosed(0, rule.length()).filter(at -> padded.startsWith("- ", at)).toArray();
    fields = new int[starts.length];
  }

  /**
   * Takes a record that was cut at each two blanks. If its cells are in doubt, it is left with
   * another width than the table's.
   */
  void align(Records records, int record) {
    int[] filled =
        IntStream.range(0, records.width(record))
            .map(place -> records.field(record, place))
            .filter(field -> field >= 0)
            .toArray();
    boolean placed = filled.length < starts.length && place(records, record, filled);
    records.replaceFields(record, placed ? fields : filled);
  }

  /** With some cells empty, each value must lie under one run of dashes, at its start or end. */
  private boolean place(Records records, int record, int[] filled) {
    int next = 0;
    for (int column = 0; column < starts.length; column++) {
      fields[column] = -1;
      if (next < filled.length) {
        int start = records.fieldStart(filled[next]);
        int from = cellsBefore(records, record, start);
        int to = cellsBefore(records, record, start + records.fieldLength(filled[next]));
        if (from >= starts[column]
            && to <= ends[column]
            && (from == starts[column] || to == ends[column])) {
          fields[column] = filled[next++];
        }
      }
    }
    return next == filled.length;
  }

  /** Programs differ on the width of combining and East Asian characters, so those give -1. */
  private static int cellsBefore(Records records, int record, int end) {
    int cells = 0;
    for (int at = records.start(record); at < end; at++) {
      int one = records.text()[at] & 0xFF;
      if (one >= 0xE0 || one == 0xCC || one == 0xCD) {
        return -1;
      }
      cells += (one & 0xC0) == 0x80 ? 0 : 1;
    }
    return cells;
  }
}

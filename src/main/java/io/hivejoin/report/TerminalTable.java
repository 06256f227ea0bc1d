package io.hivejoin.report;

import io.hivejoin.text.Excerpt;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import jline.console.WCWidth;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns, where a wide character takes two cells. */
public final class TerminalTable {
  // One long value must not push the other columns off the screen in every row.
  private static final int WIDEST = 60;

  private TerminalTable() {}

  /** Reads the rows twice, first for the widths, so that none is held in memory. */
  public static void write(
      List<String> columns, Supplier<Stream<List<@Nullable String>>> rows, Writer out)
      throws IOException {
    int[] widths = columns.stream().mapToInt(name -> widthOf(cell(name))).toArray();
    try (Stream<List<@Nullable String>> all = rows.get()) {
      all.forEach(
          row ->
              Arrays.setAll(
                  widths,
                  column ->
                      Math.max(widths[column], Math.min(WIDEST, widthOf(cell(row.get(column)))))));
    }
    writeRow(columns, widths, out);
    writeRow(Arrays.stream(widths).mapToObj("-"::repeat).toList(), widths, out);
    try (Stream<List<@Nullable String>> all = rows.get()) {
      for (Iterator<List<@Nullable String>> each = all.iterator(); each.hasNext(); ) {
        writeRow(each.next(), widths, out);
      }
    }
    out.flush();
  }

  private static void writeRow(List<? extends @Nullable String> row, int[] widths, Writer out)
      throws IOException {
    StringBuilder line = new StringBuilder();
    for (int column = 0; column < widths.length; column++) {
      String cell = cell(row.get(column));
      line.append(cell).append(" ".repeat(Math.max(0, widths[column] - widthOf(cell)) + 2));
    }
    out.write(line.toString().stripTrailing() + "\n");
  }

  private static String cell(@Nullable String value) {
    return value == null ? "" : Excerpt.visible(value);
  }

  private static int widthOf(String cell) {
    // The table of widths is older than emoji, which are wide.
    return cell.codePoints()
        .map(
            character ->
                character >= 0x1F300 && character <= 0x1FAFF
                    ? 2
                    : Math.max(0, WCWidth.wcwidth(character)))
        .sum();
  }
}

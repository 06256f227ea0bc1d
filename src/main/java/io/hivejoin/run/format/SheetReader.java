package io.hivejoin.run.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.CancellableThread;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Copies the one filled sheet of a workbook to tab-separated text, row for line. */
public final class SheetReader {
  private static final Pattern FROM_1904 = Pattern.compile("date1904\\s*=\\s*[\"'](1|true)");

  /** A sheet, and the columns that its values stand in. */
  private record Filled(Sheet sheet, IntSummaryStatistics columns) {}

  private SheetReader() {}

  /** Returns the sheet's name; the empty text if no sheet has a value. */
  public static String copy(Path file, OutputStream out) throws IOException {
    try (ReadableWorkbook book =
        new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false))) {
      List<Filled> filled = new ArrayList<>();
      for (Sheet sheet : book.getSheets().toList()) {
        try (Stream<Row> rows = sheet.openStream()) {
          filled.add(
              new Filled(
                  sheet,
                  rows.flatMap(Row::stream)
                      .filter(SheetReader::isFilled)
                      .mapToInt(Cell::getColumnIndex)
                      .summaryStatistics()));
        }
      }
      filled.removeIf(sheet -> sheet.columns.getCount() == 0);
      if (filled.size() > 1) {
        throw new IOException(
            filled.stream()
                .map(sheet -> Excerpt.of(sheet.sheet.getName()))
                .collect(
                    joining(
                        ", ",
                        "it has several filled sheets (",
                        "); save the one that you mean as a workbook of its own")));
      }
      if (filled.isEmpty()) {
        return "";
      }
      copy(filled.get(0), new SheetCells(countsFrom1904(file)), out);
      return filled.get(0).sheet.getName();
    }
  }

  /** The library knows only the spelling {@code true}, and Excel writes {@code 1}. */
  private static boolean countsFrom1904(Path file) throws IOException {
    try (ZipFile parts = new ZipFile(file.toFile())) {
      ZipEntry book = parts.getEntry("xl/workbook.xml");
      return book != null
          && FROM_1904.matcher(new String(parts.getInputStream(book).readAllBytes(), UTF_8)).find();
    }
  }

  private static boolean isFilled(@Nullable Cell cell) {
    return cell != null
        && (cell.getFormula() != null || !Objects.toString(cell.getValue(), "").isEmpty());
  }

  private static void copy(Filled filled, SheetCells cells, OutputStream out) throws IOException {
    RowWriter writer = new RowWriter(Separator.TAB);
    int line = 1;
    try (Stream<Row> stream = filled.sheet.openStream()) {
      for (Iterator<Row> rows = stream.iterator(); rows.hasNext(); line++) {
        CancellableThread.check();
        Row row = rows.next();
        for (; line < row.getRowNum(); line++) {
          writer.endRow();
        }
        for (int column = filled.columns.getMin(); column <= filled.columns.getMax(); column++) {
          String text = row.getOptionalCell(column).map(cell -> textOf(cell, cells)).orElse("");
          if (text.isEmpty()) {
            writer.addNull();
          } else if (Character.isLetterOrDigit(text.charAt(0))
              || column > filled.columns.getMin()) {
            writer.add(text);
          } else {
            TypedRows.addQuoted(text, writer);
          }
        }
        writer.endRow();
        writer.drainTo(out);
      }
    }
  }

  private static String textOf(Cell cell, SheetCells cells) {
    Object value = cell.getValue();
    if (value instanceof BigDecimal number) {
      return cells.of(
          number,
          Objects.requireNonNullElseGet(
              cell.getDataFormatString(),
              () ->
                  SheetCells.builtInFormat(Objects.requireNonNullElse(cell.getDataFormatId(), 0))));
    }
    if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    }
    if (cell.getType() == CellType.FORMULA && value == null && cell.getRawValue() == null) {
      throw new IllegalArgumentException(
          "the formula in "
              + cell.getAddress()
              + " was never computed; open the workbook in Excel, and save it");
    }
    return SheetCells.unescaped(Objects.toString(value, ""));
  }
}

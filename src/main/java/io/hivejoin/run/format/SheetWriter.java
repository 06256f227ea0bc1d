package io.hivejoin.run.format;

import io.hivejoin.error.WrongCallException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Writes a workbook of one sheet. A value that Excel could not hold as what it is becomes text. */
final class SheetWriter {
  private static final int LONGEST_TEXT = 32_767;
  private static final int ROWS_HELD = 1000;
  // What XML cannot hold, and the start of what Excel would take for its escape of that.
  private static final Pattern ESCAPED =
      Pattern.compile("[\\x00-\\x08\\x0B\\x0C\\x0E-\\x1F\\uFFFE\\uFFFF]|_(?=x\\p{XDigit}{4}_)");

  private final TypedRows rows;
  private final Worksheet sheet;
  private final List<Function<Object, String>> spellings;
  private int row;

  private SheetWriter(TypedRows rows, Worksheet sheet) {
    this.rows = rows;
    this.sheet = sheet;
    spellings = rows.types().stream().map(TypedRows::spellingOf).toList();
  }

  static void write(TypedRows rows, Path file) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      Workbook book = new Workbook(out, "hivejoin", null);
      SheetWriter writer = new SheetWriter(rows, book.newWorksheet("result"));
      for (int column = 0; column < rows.names().size(); column++) {
        writer.addText(column, rows.names().get(column));
      }
      rows.forEach(writer::addRow);
      book.finish();
    }
  }

  private void addRow(List<@Nullable Object> values) throws IOException {
    if (++row == Worksheet.MAX_ROWS) {
      throw tooLong("a sheet holds 1,048,575 rows below its header, and the result has more");
    }
    for (int column = 0; column < values.size(); column++) {
      Object value = values.get(column);
      if (value != null) {
        add(column, value);
      }
    }
    if (row % ROWS_HELD == 0) {
      sheet.flush();
    }
  }

  private void add(int column, Object value) {
    if (value instanceof Boolean truth) {
      sheet.value(row, column, truth);
    } else if (value instanceof Date date && isInCalendar(date.getYear())) {
      sheet.value(row, column, LocalDate.ofEpochDay(date.toEpochDay()));
      sheet.style(row, column).format("yyyy-mm-dd").set();
    } else if (value instanceof Timestamp time
        && isInCalendar(time.getYear())
        && time.getNanos() == 0) {
      sheet.value(
          row, column, LocalDateTime.ofEpochSecond(time.toEpochSecond(), 0, ZoneOffset.UTC));
      sheet.style(row, column).format("yyyy-mm-dd hh:mm:ss").set();
    } else if (value instanceof Double || value instanceof Float) {
      addNumber(column, value, Double.isFinite(((Number) value).doubleValue()));
    } else if (value instanceof Number || value instanceof HiveDecimal) {
      addNumber(column, value, new BigDecimal(value.toString()).precision() <= SheetCells.DIGITS);
    } else {
      addText(column, spellings.get(column).apply(value));
    }
  }

  /** Excel's days start in 1900, and it takes that for a leap year. */
  private static boolean isInCalendar(int year) {
    return year > 1900 && year <= 9999;
  }

  private void addNumber(int column, Object value, boolean fits) {
    if (!fits) {
      addText(column, spellings.get(column).apply(value));
      return;
    }
    sheet.value(row, column, new BigDecimal(value.toString()));
    if (rows.types().get(column) instanceof DecimalTypeInfo decimal && decimal.scale() > 0) {
      sheet.style(row, column).format("0." + "0".repeat(Math.min(30, decimal.scale()))).set();
    }
  }

  private void addText(int column, String text) {
    if (text.length() > LONGEST_TEXT) {
      throw tooLong(
          "a cell holds 32,767 characters, and a value of "
              + rows.names().get(column)
              + " has more");
    }
    sheet.value(
        row,
        column,
        ESCAPED
            .matcher(text)
            .replaceAll(found -> "_x%04X_".formatted((int) found.group().charAt(0))));
  }

  private static WrongCallException tooLong(String reason) {
    return new WrongCallException(reason + "; write .csv or .parquet in place of .xlsx");
  }
}

package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.layout.Finding;
import io.hivejoin.text.layout.LayoutFinder;
import io.hivejoin.text.value.ColumnValues;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;

/**
 * Reads files as Hive's tasks do, without Hive. A row is written as {@code a|b}, NULL as nothing.
 */
abstract class FilesTest {
  static final Configuration CONF = new Configuration();

  @TempDir Path folder;

  List<SourceFile> file(String text) {
    return file("f.csv", text.getBytes(UTF_8));
  }

  /** Adds a file to the folder, and lists that. */
  List<SourceFile> file(String name, byte[] bytes) {
    Uncheck.run(() -> FileUtils.writeByteArrayToFile(folder.resolve(name).toFile(), bytes));
    return Uncheck.get(
        () -> SourceFile.list(new org.apache.hadoop.fs.Path(folder.toUri()), "in", CONF));
  }

  static String rows(List<SourceFile> files, LayoutFinder finder) {
    return rows(files, files.stream().map(file -> file.examine(finder, CONF)).toList());
  }

  static String rows(List<SourceFile> files, List<Finding> findings) {
    List<String> rows = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      RecordSplit split =
          RecordSplit.of(FilePiece.whole(file, files.get(file), findings.get(file).layout()));
      rows.addAll(Uncheck.get(() -> rows(new CheckedRecords(split, CONF))));
    }
    return String.join("; ", rows);
  }

  static List<String> rows(RecordSource records) throws IOException {
    List<String> rows = new ArrayList<>();
    try (records) {
      for (RecordBatch batch = records.next(); batch != null; batch = records.next()) {
        rows.addAll(rows(batch));
      }
    }
    return rows;
  }

  static List<String> rows(RecordBatch batch) {
    List<String> rows = new ArrayList<>();
    int width = batch.copies == null ? batch.layout.columnCount() : batch.records.width(0);
    for (int record = 0; record < batch.records.size(); record++) {
      StringJoiner row = new StringJoiner("|");
      for (int column = 0; column < width; column++) {
        row.add(valueOf(batch, record, column));
      }
      rows.addAll(
          Collections.nCopies(
              batch.copies == null ? 1 : (int) batch.copies[record], row.toString()));
    }
    return rows;
  }

  private static String valueOf(RecordBatch batch, int record, int index) {
    String text = batch.records.value(record, batch.layout.placeOf(index));
    if (text == null
        || batch.layout.types().isEmpty()
        || batch.values.column(index).type().isText()) {
      return text == null ? "" : text.isEmpty() ? "''" : text;
    }
    ColumnValues column = batch.values.column(index);
    long number = column.numbers()[record];
    return switch (column.type().kind()) {
      case DECIMAL ->
          Objects.requireNonNullElse(
                  column.wideDecimal(record), BigDecimal.valueOf(number, column.type().scale()))
              .toPlainString();
      case DATE -> LocalDate.ofEpochDay(number).toString();
      case TIMESTAMP ->
          LocalDateTime.ofEpochSecond(number, column.nanos(record), ZoneOffset.UTC).toString();
      case FLOAT, DOUBLE -> String.valueOf(Double.longBitsToDouble(number));
      default -> String.valueOf(number);
    };
  }
}

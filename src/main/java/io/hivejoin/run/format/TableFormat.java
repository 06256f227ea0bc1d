package io.hivejoin.run.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** The formats other than text that hold a table, named after their files' endings. */
public enum TableFormat {
  PARQUET,
  ORC,
  XLSX;

  private static final int MARK_BYTES = 4;
  // A program that finds text under such a name fails, or misreads it.
  private static final Set<String> OTHER_ENDINGS =
      Set.of(
          ("json jsonl ndjson xml html htm yaml yml md pdf xls xlsm xlsb ods docx avro arrow feather"
                  + " pq sqlite db duckdb sav dta rds pkl h5 zip tar tgz 7z rar bz2 xz zst lz4 snappy"
                  + " deflate")
              .split(" ", -1));

  /** Returns the format that an output's name asks for; none for text. Refuses any other. */
  public static Optional<TableFormat> toWrite(String name) {
    String plain = StringUtils.removeEnd(name, ".gz");
    Optional<TableFormat> format = namedBy(plain);
    if (OTHER_ENDINGS.contains(endingOf(plain)) || (format.isPresent() && !plain.equals(name))) {
      throw new WrongCallException(
          name
              + ": hivejoin does not write this format. End the name with .tsv or .csv for plain"
              + " text (and .gz for gzip), or with .parquet, .orc or .xlsx");
    }
    return format;
  }

  private static Optional<TableFormat> namedBy(String name) {
    return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(TableFormat.class, endingOf(name)));
  }

  private static String endingOf(String name) {
    return FilenameUtils.getExtension(name).toLowerCase(Locale.ROOT);
  }

  /** Tells a file's format by its marks, since the files of Hive's tables have no ending. */
  public static Optional<TableFormat> of(SourceFile file, Configuration conf) throws IOException {
    if (file.length() < 2 * MARK_BYTES) {
      return Optional.empty();
    }
    try (FSDataInputStream in = SourceFile.fileSystemOf(file.path(), conf).open(file.path())) {
      String start = markAt(0, in);
      if (start.equals("PK\3\4")) {
        return Optional.of(XLSX).filter(format -> endingOf(file.name()).matches("xls[xm]"));
      }
      if (start.equals("PAR1") && markAt(file.length() - MARK_BYTES, in).equals("PAR1")) {
        return Optional.of(PARQUET);
      }
      return start.startsWith("ORC")
              && markAt(file.length() - MARK_BYTES, in).matches("(?s)ORC[^\n\r]")
          ? Optional.of(ORC)
          : Optional.empty();
    }
  }

  private static String markAt(long position, FSDataInputStream in) throws IOException {
    byte[] mark = new byte[MARK_BYTES];
    in.readFully(position, mark);
    return new String(mark, ISO_8859_1);
  }

  /** Makes a new file. */
  public void write(TypedRows rows, Path file, Configuration conf) throws IOException {

    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file.toUri());
    switch (this) {
      case PARQUET -> ParquetOutput.write(rows.withDistinctNames(), path, conf);
      case ORC -> OrcFiles.write(rows.withDistinctNames(), path, conf);
      case XLSX -> SheetWriter.write(rows, file);
    }
  }
}

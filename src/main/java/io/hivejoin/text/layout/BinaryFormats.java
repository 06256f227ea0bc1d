package io.hivejoin.text.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.hivejoin.error.BadInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** Names the archives and binary formats that people mistake for text. */
final class BinaryFormats {
  private static final int SEEN = 512;
  private static final String UNPACK = "unpack it, and name its files or their folder";
  private static final String EXPORT = "export its table as CSV";
  private static final String WHOLE = "if it is whole, join, diff and --table read it";
  private static final String BINARY = ".*[\\x00\\x02-\\x08\\x0E-\\x1A]";

  /** The start of each, with one character for each byte. The first that matches counts. */
  private enum Format {
    WORKBOOK(
        "PK\\x03\\x04.*(\\[Content_Types]|_rels/|xl/|docProps/|opendocument)",
        "an Office or OpenDocument file",
        EXPORT + ", or name it .xlsx if it is such a workbook"),
    ZIP("PK(\\x03\\x04|\\x05\\x06)", "a zip archive", UNPACK),
    TAR(".{257}ustar(\\x00|  \\x00)", "a tar archive", UNPACK),
    SEVEN_ZIP("7z\\xBC\\xAF", "a 7z archive", UNPACK),
    RAR("Rar!\\x1A\\x07", "a RAR archive", UNPACK),
    XZ("\\xFD7zXZ", "an xz archive", UNPACK),
    GZIP("\\x1F\\x8B", "gzip data", "end its name with .gz, or unpack it"),
    BZIP2("BZh[1-9]1AY&SY", "bzip2 data", "end its name with .bz2, or unpack it"),
    ZSTANDARD("\\x28\\xB5\\x2F\\xFD", "Zstandard data", "end its name with .zst, or unpack it"),
    LZ4("\\x04\\x22\\x4D\\x18", "LZ4 data", "end its name with .lz4, or unpack it"),
    SNAPPY("\\xFF\\x06\\x00\\x00sNaPpY", "Snappy data", "end its name with .snappy, or unpack it"),
    LZO("\\x89LZO", "LZO data", UNPACK),
    OLD_OFFICE("\\xD0\\xCF\\x11\\xE0", "an old Excel or Office file (.xls)", EXPORT),
    PDF("%PDF-\\d", "a PDF document", EXPORT),
    PARQUET("PAR1" + BINARY, "a Parquet file", WHOLE),
    ORC("ORC" + BINARY, "an ORC file", WHOLE),
    AVRO("Obj\\x01.{1,4}avro\\.", "an Avro file", EXPORT),
    SEQUENCE_FILE("SEQ\\x06", "a Hadoop SequenceFile", EXPORT),
    RC_FILE("RCF\\x01[\\x00\\x01]", "a Hive RCFile", EXPORT),
    ARROW("ARROW1\\x00", "an Arrow or Feather file", EXPORT),
    SQLITE("SQLite format 3\\x00", "an SQLite database", EXPORT),
    DUCKDB(".{8}DUCK.\\x00", "a DuckDB database", EXPORT),
    ACCESS("\\x00\\x01\\x00\\x00Standard ", "an Access database", EXPORT),
    SPSS("\\$FL[23]@", "an SPSS file", EXPORT),
    STATA("<stata_dta>", "a Stata file", EXPORT),
    HDF5("\\x89HDF", "an HDF5 file", EXPORT),
    IMAGE("\\x89PNG|\\xFF\\xD8\\xFF|GIF8[79]a" + BINARY, "an image", "leave it out");

    private final Pattern start;
    private final String what;
    private final String remedy;

    Format(String start, String what, String remedy) {
      this.start = Pattern.compile(start, Pattern.DOTALL);
      this.what = what;
      this.remedy = remedy;
    }
  }

  private BinaryFormats() {}

  /** Returns the same bytes, unless they start as one of the formats. */
  static InputStream refuse(String file, InputStream raw) throws IOException {
    byte[] first = new byte[SEEN];
    int length = IOUtils.read(raw, first);
    String start = new String(first, 0, length, ISO_8859_1);
    for (Format format : Format.values()) {
      if (format.start.matcher(start).lookingAt()) {
        throw new BadInputException(
            file + ": this is " + format.what + ", not text; " + format.remedy);
      }
    }
    return new SequenceInputStream(new ByteArrayInputStream(first, 0, length), raw);
  }
}

package io.hivejoin.bench.measure;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Stands for rows, whatever their quoting and their files, and unless asked, their order. */
public record RowDigest(long rows, long hashSum) {
  /**
   * Reads a tab-separated file, or a folder of them without Hadoop's markers and checksums. Files
   * follow each other by name.
   */
  static RowDigest of(Path result, boolean hasHeader, boolean inOrder) throws IOException {
    RowHasher hasher = new RowHasher(inOrder);
    for (Path file : filesOf(result)) {
      try (InputStream stored = Files.newInputStream(file);
          InputStream bytes =
              file.toString().endsWith(".gz") ? new GZIPInputStream(stored, 1 << 16) : stored) {
        hasher.read(bytes, hasHeader);
      }
    }
    return hasher.digest();
  }

  static List<Path> filesOf(Path result) throws IOException {
    try (Stream<Path> tree = Files.walk(result)) {
      return tree.filter(RowDigest::holdsRows).sorted().toList();
    }
  }

  private static boolean holdsRows(Path file) {
    String name = file.getFileName().toString();
    return Files.isRegularFile(file) && !name.startsWith("_") && !name.startsWith(".");
  }

  @Override
  public String toString() {
    return rows + " rows, digest " + Long.toHexString(hashSum);
  }
}

package io.hivejoin.bench.measure;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Stands for a multiset of rows, whatever their order, their quoting and their files. */
public record RowDigest(long rows, long hashSum) {
  /** Reads a tab-separated file, or a folder of them without Hadoop's markers and checksums. */
  static RowDigest of(Path result, boolean hasHeader) throws IOException {
    RowDigest total = new RowDigest(0, 0);
    try (Stream<Path> tree = Files.walk(result)) {
      for (Path file : tree.filter(RowDigest::holdsRows).toList()) {
        try (InputStream bytes = Files.newInputStream(file)) {
          RowDigest part = new RowHasher(hasHeader).digest(bytes);
          total = new RowDigest(total.rows + part.rows, total.hashSum + part.hashSum);
        }
      }
    }
    return total;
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

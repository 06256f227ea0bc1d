package io.hivejoin.bench.data;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A private folder that is removed, with all that it holds, on closing. */
public final class TemporaryFolder implements Closeable {
  private final Path path;

  public TemporaryFolder(Path parent) throws IOException {
    path = Files.createTempDirectory(Files.createDirectories(parent), "work-");
  }

  public Path path() {
    return path;
  }

  @Override
  public void close() throws IOException {
    try (Stream<Path> tree = Files.walk(path)) {
      for (Path entry : tree.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(entry);
      }
    }
  }
}

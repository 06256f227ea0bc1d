package io.hivejoin.engine;

import io.hivejoin.error.WrongCallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads the places that users name: local paths as they are, and Hadoop URIs. */
public final class Locations {
  private Locations() {}

  /** Returns the local file that a text names, or null if it is the URI of another file system. */
  public static java.nio.file.@Nullable Path local(String typed) {
    if (typed.isEmpty()) {
      throw new WrongCallException("a path is empty");
    }
    if (typed.startsWith("file:/")) {
      return Paths.get(new Path(typed).toUri().getPath());
    }
    return typed.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*://.*")
        ? null
        : Paths.get(typed).toAbsolutePath();
  }

  /**
   * Resolves a local file's folder first, as Hadoop would take {@code link/..} for no step at all.
   */
  public static Path qualified(String typed, Configuration conf) throws IOException {
    java.nio.file.Path local = local(typed);
    if (local == null) {
      return new Path(typed).getFileSystem(conf).makeQualified(new Path(typed));
    }
    java.nio.file.Path parent = local.getParent();
    return new Path(
        (parent == null || Files.isDirectory(local)
                ? local.toRealPath()
                : parent.toRealPath().resolve(local.getFileName()))
            .toUri());
  }

  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }
}

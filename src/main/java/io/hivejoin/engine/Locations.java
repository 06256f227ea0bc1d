package io.hivejoin.engine;

import com.google.common.base.Throwables;
import io.hivejoin.error.WrongCallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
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
      return Caller.current().resolve(Paths.get(new Path(typed).toUri().getPath()));
    }
    return typed.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]*://.*")
        ? null
        : Caller.current().resolve(Paths.get(typed));
  }

  /**
   * Resolves a local file's folder first, as Hadoop would take {@code link/..} for no step at all.
   */
  public static Path qualified(String typed, Configuration conf) throws IOException {
    java.nio.file.Path local = local(typed);
    if (local == null) {
      return fileSystemOf(new Path(typed), conf).makeQualified(new Path(typed));
    }
    java.nio.file.Path parent = local.getParent();
    return new Path(
        (parent == null || Files.isDirectory(local)
                ? local.toRealPath()
                : parent.toRealPath().resolve(local.getFileName()))
            .toUri());
  }

  private static FileSystem fileSystemOf(Path path, Configuration conf) throws IOException {
    try {
      return path.getFileSystem(conf);
    } catch (RuntimeException | NoClassDefFoundError e) {
      if (!(Throwables.getRootCause(e) instanceof ClassNotFoundException missing)) {
        throw e;
      }
      throw new IOException(
          "the jars for "
              + path.toUri().getScheme()
              + ":// are missing: "
              + missing.getMessage()
              + ". Name them in HIVEJOIN_CLASSPATH; see docs/clusters.md",
          e);
    }
  }

  /** Returns whether a path lies inside a folder, and is not that folder itself. */
  public static boolean isBelow(Path path, Path folder) {
    return isAtOrBelow(path, folder) && !isAtOrBelow(folder, path);
  }

  /**
   * Follows local links. One name node may go by several host names, so those do not count, and a
   * folder without a scheme is on the path's file system.
   */
  public static boolean isAtOrBelow(Path path, Path folder) {
    return stepsDown(folder, path).isPresent();
  }

  /** Returns the way from a folder down to a path, if there is one. */
  public static Optional<java.nio.file.Path> stepsDown(Path folder, Path path) {
    boolean local = isLocal(path);
    if (folder.toUri().getScheme() != null && isLocal(folder) != local) {
      return Optional.empty();
    }
    java.nio.file.Path upper = Paths.get("/", folder.toUri().getPath());
    java.nio.file.Path lower = Paths.get("/", path.toUri().getPath());
    if (local) {
      upper = withoutLinks(upper);
      lower = withoutLinks(lower);
    }
    return lower.startsWith(upper) ? Optional.of(upper.relativize(lower)) : Optional.empty();
  }

  /** Resolves as much of a path as exists. */
  private static java.nio.file.Path withoutLinks(java.nio.file.Path path) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      java.nio.file.Path parent = path.getParent();
      return parent == null ? path : withoutLinks(parent).resolve(path.getFileName());
    }
  }

  public static boolean isLocal(Path path) {
    return "file".equals(path.toUri().getScheme());
  }
}

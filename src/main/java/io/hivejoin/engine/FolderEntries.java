package io.hivejoin.engine;

import static java.util.Objects.requireNonNull;

import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.text.Excerpt;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Lists a local folder so that no entry is lost. Hadoop leaves out whatever it cannot look at, and
 * takes a pipe for an empty file. Here each entry is a file, a folder, hidden, or a failure.
 */
final class FolderEntries {
  private FolderEntries() {}

  /** Returns the entries that are files or folders, by their names. Links are followed. */
  static Map<String, PosixFileAttributes> of(Path folder) throws IOException {
    Map<String, PosixFileAttributes> found = new TreeMap<>();
    try (DirectoryStream<Path> entries = open(folder)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        try {
          examine(entry).ifPresent(attributes -> found.put(name, attributes));
        } catch (IOException e) {
          if (!SourceFile.isHidden(name)) {
            throw unreadable(entry, e);
          }
        }
      }
    } catch (DirectoryIteratorException e) {
      throw unreadable(folder, requireNonNull(e.getCause()));
    }
    return found;
  }

  @SuppressWarnings("StreamResourceLeak") // The caller closes it.
  private static DirectoryStream<Path> open(Path folder) throws IOException {
    try {
      return Files.newDirectoryStream(folder);
    } catch (NoSuchFileException removed) {
      throw (IOException) new FileNotFoundException(folder + " is gone").initCause(removed);
    } catch (IOException e) {
      throw unreadable(folder, e);
    }
  }

  /** Hive takes a FileNotFoundException for a table without rows, and reports only a last cause. */
  static IOException unreadable(Path path, IOException cause) {
    return new IOException(Excerpt.visible(path.toString()) + ": " + Failures.reason(cause));
  }

  /** Returns nothing for an entry that was removed meanwhile, as Hive's scratch files are. */
  private static Optional<PosixFileAttributes> examine(Path entry) throws IOException {
    if (!canBeNamed(entry)) {
      throw new IOException("its name is not UTF-8, or Java's locale is not; rename it");
    }
    PosixFileAttributes attributes;
    try {
      attributes = Files.readAttributes(entry, PosixFileAttributes.class);
    } catch (NoSuchFileException e) {
      if (Files.isSymbolicLink(entry)) {
        throw new IOException("it is a link to a missing file", e);
      }
      return Optional.empty();
    }
    if (attributes.isOther()) {
      throw new IOException(
          "it is a pipe, socket or device; move it out, or begin its name with _ to skip it");
    }
    if (attributes.isDirectory() && Files.isSymbolicLink(entry) && leadsBack(entry)) {
      throw new IOException("it is a link to a folder that holds it, so the folder has no end");
    }
    return Optional.of(attributes);
  }

  /** Hadoop's paths are text, and bytes that Java cannot decode do not survive as text. */
  private static boolean canBeNamed(Path entry) {
    try {
      return entry.resolveSibling(entry.getFileName().toString()).equals(entry);
    } catch (InvalidPathException e) {
      return false;
    }
  }

  private static boolean leadsBack(Path link) throws IOException {
    Path target = link.toRealPath();
    for (Path above = link.getParent(); above != null; above = above.getParent()) {
      if (above.toRealPath().startsWith(target)) {
        return true;
      }
    }
    return false;
  }
}

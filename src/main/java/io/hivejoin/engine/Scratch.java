package io.hivejoin.engine;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.EvictingQueue;
import com.google.common.collect.Queues;
import io.hivejoin.error.RunFailedException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A folder that only its owner can read, removed on closing or, after a crash, by a later run. */
public final class Scratch implements AutoCloseable {
  private static final String PREFIX = "hivejoin-scratch-";
  private static final long SMALLEST_NUMBER = 1L << 60;
  // The name ends in a long random number, which nobody types for a folder of their own.
  private static final Pattern NAME = Pattern.compile(PREFIX + "\\d{15,20}");
  private static final String ADOPTED = "adopted-";
  private static final String LINK = "link";
  private static final String LOCK = "owner.lock";
  // Closing any channel to a file drops this process's lock on it, so ours are never probed.
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();
  private static final Queue<Path> LATELY_CLOSED =
      Queues.synchronizedQueue(EvictingQueue.create(16));

  private final Path folder;
  private final FileChannel lock;
  private @Nullable Scratch linkHolder;

  private Scratch(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  public static Scratch create() {
    return createIn(Caller.current().temporaryFolder());
  }

  static synchronized Scratch createIn(Path parent) {
    try {
      // Unlike Files.createTempDirectory, this promises the form of the name.
      Path folder =
          Files.createDirectory(
              parent.resolve(PREFIX + new SecureRandom().nextLong(SMALLEST_NUMBER, Long.MAX_VALUE)),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      OURS.add(folder);
      // The lock gets its name only once it is held.
      FileChannel lock =
          FileChannel.open(
              folder.resolve("new.lock"), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
      // Unlike lock, this does not give way to an interrupt and leave the folder behind.
      requireNonNull(lock.tryLock());
      Files.move(folder.resolve("new.lock"), folder.resolve(LOCK));
      removeAbandoned(parent, Files.getOwner(folder));
      return new Scratch(folder, lock);
    } catch (IOException e) {
      throw new RunFailedException(
          "cannot make a scratch folder in "
              + parent
              + " ("
              + Failures.reason(e)
              + "); set TMPDIR to another folder",
          e);
    }
  }

  private static void removeAbandoned(Path parent, UserPrincipal owner) throws IOException {
    try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "[0-9]*")) {
      for (Path folder : folders) {
        if (!OURS.contains(folder) && isAbandoned(folder, owner)) {
          remove(folder);
        }
      }
    }
  }

  private static boolean isAbandoned(Path folder, UserPrincipal owner) {
    try {
      if (!NAME.matcher(folder.getFileName().toString()).matches()
          || Files.isSymbolicLink(folder)
          || !Files.getOwner(folder).equals(owner)) {
        return false;
      }
      if (!Files.exists(folder.resolve(LOCK))) {
        return Files.getLastModifiedTime(folder)
            .toInstant()
            .isBefore(Instant.now().minusSeconds(60));
      }
      try (FileChannel probe = FileChannel.open(folder.resolve(LOCK), StandardOpenOption.WRITE)) {
        return probe.tryLock() != null;
      }
    } catch (IOException e) {
      // Its own run, or another one, is removing it.
      return false;
    }
  }

  private static void remove(Path folder) {
    try (DirectoryStream<Path> links = Files.newDirectoryStream(folder, ADOPTED + "*")) {
      for (Path link : links) {
        Files.deleteIfExists(Files.readSymbolicLink(link));
      }
    } catch (IOException gone) {
      // Another run is removing the same folder.
    }
    FileUtils.deleteQuietly(folder.toFile());
  }

  /** Removes closed folders again. Tez, if cancelled while it starts, may have made one anew. */
  public static void removeRevived() {
    List.copyOf(LATELY_CLOSED).forEach(Scratch::remove);
  }

  public Path folder() {
    return folder;
  }

  /**
   * Returns a path to this folder that reads the same as a URI: its own, or else a link in {@code
   * /tmp}. Hive and Tez take URIs for paths, and would write to {@code a%20b} for {@code a b}.
   */
  public synchronized Path plainPath() throws IOException {
    if (folder.toString().matches("[\\w/.+@~-]+")) {
      return folder;
    }
    if (linkHolder == null) {
      linkHolder = createIn(Path.of("/tmp"));
      Files.createSymbolicLink(linkHolder.folder.resolve(LINK), folder);
    }
    return linkHolder.folder.resolve(LINK);
  }

  /**
   * Has a file elsewhere removed with this folder, so that a killed run leaves no draft for good.
   * The file must not exist yet, which shows that it will be the caller's own.
   */
  public void adopt(Path file) throws IOException {
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(file.toString());
    }
    Files.createSymbolicLink(folder.resolve(ADOPTED + file.getFileName()), file);
  }

  @Override
  public synchronized void close() {
    if (linkHolder != null) {
      linkHolder.close();
    }
    // A cancelled task may still be making files.
    for (int tries = 0; tries < 5 && Files.exists(folder); tries++) {
      remove(folder);
    }
    IOUtils.closeQuietly(lock);
    OURS.remove(folder);
    LATELY_CLOSED.add(folder);
  }
}

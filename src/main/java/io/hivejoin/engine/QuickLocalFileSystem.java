package io.hivejoin.engine;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Local files without Hadoop's checksum files, and without a child process for each permission. */
public final class QuickLocalFileSystem extends LocalFileSystem {
  private static final long BLOCK = 32L << 20;

  /** For Hadoop. */
  public QuickLocalFileSystem() {
    super(new Raw());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    return getRaw().open(isHiveItself(path) ? new Path("/dev/null") : path, bufferSize);
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return isHiveItself(path)
        ? new FileStatus(0, false, 1, BLOCK, 0, makeQualified(path))
        : super.getFileStatus(path);
  }

  /**
   * Hive hashes and copies its 80 MB jar for sessions and tasks. Here they have it already, so it
   * reads as empty. Nor is it looked for: Hive takes its URI for its path, which is wrong if that
   * has a blank or a percent sign.
   */
  private static boolean isHiveItself(Path path) {
    return path.getName().matches("hive-exec-[\\d.]+\\.jar");
  }

  static final class Raw extends RawLocalFileSystem {
    /** Hadoop asks a child process whether a file is a link. */
    @Override
    public FileStatus getFileLinkStatus(Path path) throws IOException {
      return Files.isSymbolicLink(pathToFile(path).toPath())
          ? super.getFileLinkStatus(path)
          : getFileStatus(path);
    }

    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(),
          PosixFilePermissions.fromString(
              permission.getUserAction().SYMBOL
                  + permission.getGroupAction().SYMBOL
                  + permission.getOtherAction().SYMBOL));
    }

    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
      FileStatus itself = getFileStatus(folder);
      if (!itself.isDirectory()) {
        return new FileStatus[] {itself};
      }
      return FolderEntries.of(pathToFile(folder).toPath()).entrySet().stream()
          // A name with a colon would be taken for a URI.
          .map(
              entry ->
                  status(new Path(folder, new Path(null, null, entry.getKey())), entry.getValue()))
          .toArray(FileStatus[]::new);
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      java.nio.file.Path file = pathToFile(path).toPath();
      try {
        return status(path, Files.readAttributes(file, PosixFileAttributes.class));
      } catch (AccessDeniedException e) {
        throw FolderEntries.unreadable(file, e);
      } catch (FileSystemException e) {
        throw (IOException)
            new FileNotFoundException(path + ": " + Failures.reason(e)).initCause(e);
      }
    }

    private FileStatus status(Path path, PosixFileAttributes file) {
      return new FileStatus(
          file.size(),
          file.isDirectory(),
          1,
          BLOCK,
          file.lastModifiedTime().toMillis(),
          file.lastAccessTime().toMillis(),
          FsPermission.valueOf("-" + PosixFilePermissions.toString(file.permissions())),
          file.owner().getName(),
          file.group().getName(),
          makeQualified(path));
    }
  }
}

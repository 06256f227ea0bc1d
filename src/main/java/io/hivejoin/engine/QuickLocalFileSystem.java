package io.hivejoin.engine;

import io.hivejoin.hive.scan.SourceFile;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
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

  private static final class Raw extends RawLocalFileSystem {
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
      Files.setPosixFilePermissions(
          pathToFile(path).toPath(),
          PosixFilePermissions.fromString(
              permission.getUserAction().SYMBOL
                  + permission.getGroupAction().SYMBOL
                  + permission.getOtherAction().SYMBOL));
    }

    /** Hadoop would skip a link whose file is missing, and so lose its rows without a word. */
    @Override
    public FileStatus[] listStatus(Path folder) throws IOException {
      FileStatus[] found = super.listStatus(folder);
      File[] entries = pathToFile(folder).listFiles(entry -> !SourceFile.isHidden(entry.getName()));
      for (File entry : entries == null ? new File[0] : entries) {
        if (Files.isSymbolicLink(entry.toPath()) && !entry.exists()) {
          throw new IOException(entry.getName() + " is a link to a missing file");
        }
      }
      return found;
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      try {
        PosixFileAttributes file =
            Files.readAttributes(pathToFile(path).toPath(), PosixFileAttributes.class);
        FsPermission permission =
            FsPermission.valueOf("-" + PosixFilePermissions.toString(file.permissions()));
        return new FileStatus(
            file.size(),
            file.isDirectory(),
            1,
            BLOCK,
            file.lastModifiedTime().toMillis(),
            file.lastAccessTime().toMillis(),
            permission,
            file.owner().getName(),
            file.group().getName(),
            makeQualified(path));
      } catch (FileSystemException e) {
        throw (IOException)
            new FileNotFoundException(path + ": " + Failures.reason(e)).initCause(e);
      }
    }
  }
}

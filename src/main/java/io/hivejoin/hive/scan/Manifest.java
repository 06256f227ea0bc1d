package io.hivejoin.hive.scan;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The files of an input with their layouts, as the runner found them. A table whose folder holds a
 * manifest reads those files, so that Hive is never pointed at a user's own path.
 */
public final class Manifest {
  private static final String NAME = "files.hivejoin-manifest";

  /**
   * What a reader does with a bad record. In each case it leaves a receipt if it reads to the end.
   */
  public enum BadRecords {
    /** Counts it, and notes the first few of each split. */
    NOTE_SOME,
    /** Counts and notes each. */
    NOTE_ALL
  }

  final List<FilePiece> files;
  final BadRecords badRecords;

  public Manifest(List<FilePiece> files, BadRecords badRecords) {
    this.files = files;
    this.badRecords = badRecords;
  }

  static Path pathIn(Path folder) {
    return new Path(folder, NAME);
  }

  public void writeInto(Path folder, Configuration conf) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(
                SourceFile.fileSystemOf(folder, conf).create(pathIn(folder))))) {
      out.writeUTF(badRecords.name());
      out.writeInt(files.size());
      for (FilePiece file : files) {
        file.write(out);
      }
    }
  }

  static @Nullable Manifest readFrom(Path folder, Configuration conf) throws IOException {
    FileSystem fileSystem = SourceFile.fileSystemOf(folder, conf);
    if (!fileSystem.exists(pathIn(folder))) {
      return null;
    }
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(fileSystem.open(pathIn(folder))))) {
      BadRecords badRecords = BadRecords.valueOf(in.readUTF());
      List<FilePiece> files = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        files.add(FilePiece.read(in));
      }
      return new Manifest(files, badRecords);
    }
  }
}

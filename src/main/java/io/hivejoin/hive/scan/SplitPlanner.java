package io.hivejoin.hive.scan;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Shares files out into groups of even size, so that no core waits for another. */
final class SplitPlanner {
  /** The bytes for each task, where an even share is not wanted. */
  static final String SPLIT_SIZE = "hivejoin.split.size";

  private static final long SMALLEST = 4L << 20;
  private static final long LARGEST = 512L << 20;
  // Opening a file costs about as much as reading this many bytes.
  private static final long FILE_COST = 16L << 10;

  private SplitPlanner() {}

  static List<List<FilePiece>> plan(List<FilePiece> files, int wantedGroups, Configuration conf) {
    long total = files.stream().mapToLong(file -> file.size() + FILE_COST).sum();
    long slots = Math.max(1, wantedGroups);
    long rounds = total / (slots * LARGEST) + 1;
    long size = conf.getLong(SPLIT_SIZE, Math.max(SMALLEST, total / (slots * rounds) + 1));
    // A server's authorization may refuse our own setting, and allow Hadoop's.
    boolean maySplit =
        conf.getBoolean(TableScan.SPLIT, true)
            && conf.getLong(FileInputFormat.SPLIT_MINSIZE, 0) < Long.MAX_VALUE;
    return plan(files, size, maySplit, conf);
  }

  static List<List<FilePiece>> plan(
      List<FilePiece> files, long size, boolean maySplit, Configuration conf) {
    List<List<FilePiece>> groups = new ArrayList<>();
    List<FilePiece> group = new ArrayList<>();
    long room = size;
    for (FilePiece file : files) {
      FilePiece rest = file;
      boolean splittable = maySplit && file.layout.splittable() && !file.file.isCompressed(conf);
      while (rest != null) {
        // A file that cannot be cut starts a new group if most of it would hang over.
        if (room <= 0 || (!splittable && !group.isEmpty() && rest.size() > room * 2)) {
          groups.add(group);
          group = new ArrayList<>();
          room = size;
        }
        FilePiece piece = splittable && rest.size() > room ? rest.before(rest.start + room) : rest;
        group.add(piece);
        room -= piece.size() + FILE_COST;
        rest = piece.end == Long.MAX_VALUE ? null : rest.from(piece.end);
      }
    }
    groups.add(group);
    return groups;
  }
}

package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What the readers of one whole scan of a manifest's files counted, apart from any query. */
public final class Receipts {
  private static final int COUNTS_BYTES = 3 * Long.BYTES + OddityCounts.BYTES;

  private final FileSystem files;
  private final List<Path> receipts = new ArrayList<>();
  private final OddityCounts oddities = new OddityCounts();
  private long records;
  private long blank;
  private long bad;

  /** Takes each bad record in the order of the files. */
  public interface BadRecordVisitor {
    /** Returns whether more records are wanted. */
    boolean visit(BadRecord record) throws IOException;
  }

  private Receipts(FileSystem files) {
    this.files = files;
  }

  public static Path folderIn(Path tableFolder) {
    return new Path(tableFolder, "_receipts");
  }

  /**
   * Names the receipt of each split. Where Hive cuts depends on the room that the cluster has at
   * the time, so the names say where, and the receipts of two scans are never mixed.
   */
  static List<String> namesOf(List<List<FilePiece>> splits) {
    CRC32 cuts = new CRC32();
    for (List<FilePiece> split : splits) {
      for (FilePiece piece : split) {
        cuts.update((piece.fileNumber + ":" + piece.start + " ").getBytes(UTF_8));
      }
      cuts.update('|');
    }
    return IntStream.range(0, splits.size())
        .mapToObj(split -> splits.size() + "-" + cuts.getValue() + "-" + split)
        .collect(Collectors.toList());
  }

  /** Returns the receipts of a scan that read all of its splits, or null if there was none. */
  public static @Nullable Receipts in(Path tableFolder, Configuration conf) throws IOException {
    FileSystem files = SourceFile.fileSystemOf(tableFolder, conf);
    Path folder = folderIn(tableFolder);
    if (!files.exists(folder)) {
      return null;
    }
    Map<String, Map<String, FileStatus>> scans = new TreeMap<>();
    for (FileStatus receipt :
        files.listStatus(folder, path -> !SourceFile.isHidden(path.getName()))) {
      String name = receipt.getPath().getName();
      scans
          .computeIfAbsent(StringUtils.substringBeforeLast(name, "-"), scan -> new HashMap<>())
          .put(name, receipt);
    }
    for (Map.Entry<String, Map<String, FileStatus>> scan : scans.entrySet()) {
      int splits = Integer.parseInt(StringUtils.substringBefore(scan.getKey(), "-"));
      if (scan.getValue().size() == splits) {
        Receipts whole = new Receipts(files);
        for (int split = 0; split < splits; split++) {
          whole.add(requireNonNull(scan.getValue().get(scan.getKey() + "-" + split)));
        }
        return whole;
      }
    }
    return null;
  }

  static Receipts of(Path receipt, FileSystem files) throws IOException {
    Receipts one = new Receipts(files);
    one.add(files.getFileStatus(receipt));
    return one;
  }

  private void add(FileStatus receipt) throws IOException {
    receipts.add(receipt.getPath());
    try (FSDataInputStream in = files.open(receipt.getPath())) {
      in.seek(receipt.getLen() - COUNTS_BYTES);
      records += in.readLong();
      blank += in.readLong();
      bad += in.readLong();
      oddities.addFrom(in);
    }
  }

  /** Returns the number of records, the bad ones included. */
  public long records() {
    return records;
  }

  public long blank() {
    return blank;
  }

  public OddityCounts oddities() {
    return oddities;
  }

  public long bad() {
    return bad;
  }

  /** Returns whether the visitor wants still more. */
  public boolean visitBadRecords(BadRecordVisitor visitor) throws IOException {
    for (Path receipt : receipts) {
      try (DataInputStream in = new DataInputStream(new BufferedInputStream(files.open(receipt)))) {
        while (in.readBoolean()) {
          if (!visitor.visit(BadRecord.read(in))) {
            return false;
          }
        }
      }
    }
    return true;
  }
}

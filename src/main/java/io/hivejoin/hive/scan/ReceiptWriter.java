package io.hivejoin.hive.scan;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Writes what a reader saw of its split. The receipt appears only once the whole split is read. */
final class ReceiptWriter implements Closeable {
  private static final int FIRST_FEW = 5;

  private final FileSystem files;
  private final Path draft;
  private final Path receipt;
  private final DataOutputStream out;
  private final boolean keepsAll;
  final OddityCounts oddities = new OddityCounts();
  private long records;
  private long blank;
  private long bad;
  private boolean closed;

  ReceiptWriter(RecordSplit split, Configuration conf) throws IOException {
    Path folder = Receipts.folderIn(split.getPath().getParent());
    files = SourceFile.fileSystemOf(folder, conf);
    draft = new Path(folder, "_" + UUID.randomUUID());
    receipt = new Path(folder, split.receiptName);
    keepsAll = split.badRecords == Manifest.BadRecords.NOTE_ALL;
    out = new DataOutputStream(new BufferedOutputStream(files.create(draft)));
  }

  void add(BadRecord record) throws IOException {
    if (bad++ < FIRST_FEW || keepsAll) {
      out.writeBoolean(true);
      record.write(out);
    }
  }

  /** Returns whether the same split was read to its end before, and had only good records. */
  boolean earlierShowsNoBadRecord() throws IOException {
    return files.exists(receipt) && Receipts.of(receipt, files).bad() == 0;
  }

  void addCounts(long moreRecords, long moreBlank) {
    records += moreRecords;
    blank += moreBlank;
  }

  /** Another attempt or scan may have read the same split; its receipt says the same. */
  void commit() throws IOException {
    if (closed) {
      return;
    }
    out.writeBoolean(false);
    out.writeLong(records);
    out.writeLong(blank);
    out.writeLong(bad);
    oddities.write(out);
    out.close();
    try {
      closed = files.rename(draft, receipt);
    } catch (FileAlreadyExistsException written) {
      // An object store says so where HDFS returns false.
    }
    close();
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      out.close();
      files.delete(draft, false);
    }
  }
}

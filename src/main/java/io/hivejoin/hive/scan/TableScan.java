package io.hivejoin.hive.scan;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.LayoutFinder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.io.RecordIdentifier;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;

/** Plans the splits of a table's folders, and opens their readers. */
public final class TableScan {
  /** Set to false to have each file read by one task. */
  public static final String SPLIT = "hivejoin.split";

  /** What a reader of a split file says when lines turn out not to be records. */
  public static final String NEEDS_UNSPLIT =
      "holds a quoted line break, so it cannot be split: SET " + SPLIT + "=false";

  private final JobConf job;
  private final int wantedSplits;
  private final List<RecordSplit> splits = new ArrayList<>();
  private int numberedFiles;

  public TableScan(JobConf job, int wantedSplits) {
    this.job = job;
    this.wantedSplits = wantedSplits;
  }

  public static RecordReader<RecordIdentifier, Writable> readerOf(InputSplit any, JobConf job)
      throws IOException {
    RecordSplit split = (RecordSplit) any;
    RecordSource checked = new CheckedRecords(split, job);
    RecordSource source =
        split.folds ? new FoldedRecords(checked, FoldedRecords.USUAL_BYTES) : checked;
    boolean vectorized = Utilities.getPlanPath(job) != null && Utilities.getIsVectorized(job);
    return vectorized ? new BatchReader(source, split, job) : new RowReader(source);
  }

  /** Opens a reader of the rows that hivejoin wrote into a file. */
  public static RecordReader<RecordIdentifier, Writable> readerOfWrittenRows(
      FileSplit split, JobConf job) throws IOException {
    Path path = split.getPath();
    SourceFile file = new SourceFile(path, path.toString(), split.getLength(), 0);
    return new RowReader(
        new CheckedRecords(RecordSplit.of(FilePiece.whole(0, file, Layout.ofWrittenRows())), job));
  }

  /** Adds the folder of a table or of one of its partitions. */
  public void add(Path folder, TableDeclaration table) throws IOException {
    Manifest manifest = Manifest.readFrom(folder, job);
    int first = splits.size();
    if (manifest == null) {
      splitFiles(examine(folder, table), table);
    } else {
      splitManifest(folder, manifest);
    }
    for (RecordSplit split : splits.subList(first, splits.size())) {
      split.folds = table.folds();
      split.typed = table.isTyped();
    }
  }

  public InputSplit[] splits() {
    return splits.toArray(new InputSplit[0]);
  }

  private List<FilePiece> examine(Path folder, TableDeclaration table) throws IOException {
    if (folder.getFileSystem(job).listStatus(folder).length == 0) {
      throw new BadInputException(
          folder
              + " holds no file. Hive creates a LOCATION that is missing, so check its spelling");
    }
    List<FilePiece> files = new ArrayList<>();
    LayoutFinder finder = table.finder(folder.getName(), ReadOptions.NONE);
    for (SourceFile file : SourceFile.list(folder, folder.toString(), job)) {
      files.add(FilePiece.whole(numberedFiles++, file, file.examine(finder, job).layout()));
    }
    return files;
  }

  /**
   * Makes a split of each piece, so that {@code INPUT__FILE__NAME} is true. Tez groups them again.
   */
  private void splitFiles(List<FilePiece> files, TableDeclaration table) throws IOException {
    for (List<FilePiece> group : SplitPlanner.plan(files, wantedSplits, job)) {
      for (FilePiece piece : group) {
        RecordSplit split =
            new RecordSplit(piece.file.path(), Collections.singletonList(piece), hostsOf(piece));
        split.keepsBadRecords = table.keepsBadRecords();
        splits.add(split);
      }
    }
  }

  private void splitManifest(Path folder, Manifest manifest) throws IOException {
    List<List<FilePiece>> groups = SplitPlanner.plan(manifest.files, wantedSplits, job);
    List<String> receipts = Receipts.namesOf(groups);

    for (int index = 0; index < groups.size(); index++) {
      List<FilePiece> group = groups.get(index);
      String[] hosts = group.isEmpty() ? new String[] {"localhost"} : hostsOf(group.get(0));
      RecordSplit split = new RecordSplit(Manifest.pathIn(folder), group, hosts);
      split.badRecords = manifest.badRecords;
      split.receiptName = receipts.get(index);

      splits.add(split);
    }
  }

  private String[] hostsOf(FilePiece piece) throws IOException {
    Path path = piece.file.path();
    BlockLocation[] blocks =
        SourceFile.fileSystemOf(path, job).getFileBlockLocations(path, piece.start, 1);
    return blocks.length == 0 ? new String[] {"localhost"} : blocks[0].getHosts();
  }
}

package io.hivejoin.hive;

import io.hivejoin.error.BadInputException;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.hive.scan.BatchReader;
import io.hivejoin.hive.scan.CheckedRecords;
import io.hivejoin.hive.scan.FilePiece;
import io.hivejoin.hive.scan.FoldedRecords;
import io.hivejoin.hive.scan.Manifest;
import io.hivejoin.hive.scan.Receipts;
import io.hivejoin.hive.scan.RecordSource;
import io.hivejoin.hive.scan.RecordSplit;
import io.hivejoin.hive.scan.RowReader;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.hive.scan.SplitPlanner;
import io.hivejoin.hive.scan.TableDeclaration;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.LayoutFinder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedInputFormatInterface;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedSupport;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.hive.ql.plan.MapWork;
import org.apache.hadoop.hive.ql.plan.PartitionDesc;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Gives a table one row for each record of its text files, with the columns of {@link
 * RecordColumn}. Instances are shared between tables, so all settings travel in the splits.
 */
public final class RecordInputFormat
    implements InputFormat<NullWritable, Writable>,
        VectorizedInputFormatInterface,
        CombineHiveInputFormat.AvoidSplitCombination {
  /** Set to false to have each file read by one task. */
  public static final String SPLIT = "hivejoin.split";

  /** The bytes for each task, where an even share is not wanted. */
  public static final String SPLIT_SIZE = "hivejoin.split.size";

  /** What a reader of a split file says when lines turn out not to be records. */
  public static final String NEEDS_UNSPLIT =
      "holds a quoted line break, so it cannot be split: SET " + SPLIT + "=false";

  @Override
  public InputSplit[] getSplits(JobConf job, int wantedSplits) throws IOException {
    List<RecordSplit> splits = new ArrayList<>();
    int numbered = 0;
    for (Path folder : FileInputFormat.getInputPaths(job)) {
      Properties properties = propertiesOf(folder, job);
      TableDeclaration table =
          new TableDeclaration(key -> properties.getProperty(key, job.getRaw(key)));
      Manifest manifest = Manifest.readFrom(folder, job);
      List<RecordSplit> ofFolder;
      if (manifest == null) {
        List<FilePiece> files = examine(folder, table, numbered, job);
        numbered += files.size();
        ofFolder = splitFiles(files, table, wantedSplits, job);
      } else {
        ofFolder = splitManifest(folder, manifest, wantedSplits, job);
      }
      ofFolder.forEach(split -> split.folds = table.folds());
      splits.addAll(ofFolder);
    }
    return splits.toArray(new InputSplit[0]);
  }

  /**
   * Takes them from the plan: the job keeps those of one table for the next. A fetch has no plan.
   */
  private static Properties propertiesOf(Path folder, JobConf job) throws IOException {
    MapWork work =
        Utilities.getPlanPath(job) == null ? null : (MapWork) Utilities.getMergeWork(job);
    work = work == null && Utilities.getPlanPath(job) != null ? Utilities.getMapWork(job) : work;
    PartitionDesc partition = work == null ? null : work.getPathToPartitionInfo().get(folder);
    if (partition != null) {
      return partition.getTableDesc().getProperties();
    }
    Properties properties = new Properties();
    job.iterator()
        .forEachRemaining(
            entry -> {
              if (entry.getKey().startsWith("hivejoin.")) {
                properties.setProperty(
                    entry.getKey(), StringEscapeUtils.unescapeJava(entry.getValue()));
              }
            });
    return properties;
  }

  private static List<FilePiece> examine(
      Path folder, TableDeclaration table, int firstNumber, JobConf job) throws IOException {
    if (folder.getFileSystem(job).listStatus(folder).length == 0) {
      throw BadInputException.inHive(
          folder
              + " holds no file. Hive creates a LOCATION that is missing, so check its spelling");
    }
    List<FilePiece> files = new ArrayList<>();
    try {
      LayoutFinder finder = table.finder(folder.getName(), ReadOptions.NONE);
      for (SourceFile file : SourceFile.list(folder, folder.toString(), job)) {
        files.add(
            FilePiece.whole(firstNumber + files.size(), file, file.examine(finder, job).layout()));
      }
    } catch (HivejoinException e) {
      throw BadInputException.inHive(String.valueOf(e.getMessage()));
    }
    return files;
  }

  /**
   * Makes a split of each piece, so that {@code INPUT__FILE__NAME} is true. Tez groups them again.
   */
  private static List<RecordSplit> splitFiles(
      List<FilePiece> files, TableDeclaration table, int wanted, JobConf job) throws IOException {
    List<RecordSplit> splits = new ArrayList<>();
    for (List<FilePiece> group : SplitPlanner.plan(files, wanted, job)) {
      for (FilePiece piece : group) {
        RecordSplit split =
            new RecordSplit(
                piece.file.path(), Collections.singletonList(piece), hostsOf(piece, job));
        split.badRecords =
            table.keepsBadRecords() ? RecordSplit.BadRecords.KEEP : RecordSplit.BadRecords.FAIL;
        splits.add(split);
      }
    }
    return splits;
  }

  private static List<RecordSplit> splitManifest(
      Path folder, Manifest manifest, int wanted, JobConf job) throws IOException {
    List<List<FilePiece>> groups = SplitPlanner.plan(manifest.files, wanted, job);
    List<RecordSplit> splits = new ArrayList<>();
    for (List<FilePiece> group : groups) {
      String[] hosts = group.isEmpty() ? new String[] {"localhost"} : hostsOf(group.get(0), job);
      RecordSplit split = new RecordSplit(Manifest.pathIn(folder), group, hosts);
      split.badRecords =
          manifest.keepsAllBadRecords
              ? RecordSplit.BadRecords.NOTE_ALL
              : RecordSplit.BadRecords.NOTE_SOME;
      split.receiptName = Receipts.nameOf(splits.size(), groups.size());
      splits.add(split);
    }
    return splits;
  }

  private static String[] hostsOf(FilePiece piece, JobConf job) throws IOException {
    Path path = piece.file.path();
    BlockLocation[] blocks =
        SourceFile.fileSystemOf(path, job).getFileBlockLocations(path, piece.start, 1);
    return blocks.length == 0 ? new String[] {"localhost"} : blocks[0].getHosts();
  }

  @Override
  public RecordReader<NullWritable, Writable> getRecordReader(
      InputSplit any, JobConf job, Reporter reporter) throws IOException {
    RecordSplit split = (RecordSplit) any;
    RecordSource checked = new CheckedRecords(split, job);
    RecordSource source = split.folds ? new FoldedRecords(checked) : checked;
    boolean vectorized = Utilities.getPlanPath(job) != null && Utilities.getIsVectorized(job);
    return vectorized ? new BatchReader(source, split, job) : new RowReader(source);
  }

  @Override
  public VectorizedSupport.Support[] getSupportedFeatures() {
    return new VectorizedSupport.Support[0];
  }

  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) {
    return true;
  }
}

package io.hivejoin.hive;

import io.hivejoin.hive.scan.TableScan;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.io.CombineHiveInputFormat;
import org.apache.hadoop.hive.ql.io.RecordIdentifier;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Reads back what {@link RowSerDe} wrote. A value may hold a line break, so no file is split. */
public final class RowInputFormat extends FileInputFormat<RecordIdentifier, Writable>
    implements CombineHiveInputFormat.AvoidSplitCombination {
  @Override
  protected boolean isSplitable(FileSystem files, Path file) {
    return false;
  }

  @Override
  public RecordReader<RecordIdentifier, Writable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) throws IOException {
    return TableScan.readerOfWrittenRows((FileSplit) split, job);
  }

  @Override
  public boolean shouldSkipCombine(Path path, Configuration conf) {
    return true;
  }
}

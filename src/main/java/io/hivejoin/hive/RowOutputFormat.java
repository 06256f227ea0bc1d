package io.hivejoin.hive;

import io.hivejoin.text.RowWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Properties;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.io.HiveOutputFormat;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.Progressable;

/** Writes the rows of {@link RowSerDe} to a file, uncompressed and in large blocks. */
public class RowOutputFormat implements HiveOutputFormat<NullWritable, Writable> {
  private static final int BLOCK = 256 << 10;

  @Override
  public FileSinkOperator.RecordWriter getHiveRecordWriter(
      JobConf job,
      Path file,
      Class<? extends Writable> valueClass,
      boolean compressed,
      Properties table,
      Progressable progress)
      throws IOException {
    return writerTo(file.getFileSystem(job).create(file, progress));
  }

  FileSinkOperator.RecordWriter writerTo(OutputStream out) {
    // BufferedOutputStream takes a lock for each row.
    ByteBuffer block = ByteBuffer.wrap(new byte[BLOCK]);
    return new FileSinkOperator.RecordWriter() {
      @Override
      public void write(Writable value) throws IOException {
        RowWriter row = ((WrittenRows) value).writer;
        if (row.length() > block.remaining()) {
          flush();
        }
        if (row.length() > BLOCK) {
          row.drainTo(out);
        } else {
          block.put(row.bytes(), 0, row.length());
        }
      }

      private void flush() throws IOException {
        out.write(block.array(), block.arrayOffset(), block.position());
        block.clear();
      }

      @Override
      public void close(boolean abort) throws IOException {
        try (OutputStream closed = out) {
          flush();
          closed.flush();
        }
      }
    };
  }

  @Override
  public final org.apache.hadoop.mapred.RecordWriter<NullWritable, Writable> getRecordWriter(
      FileSystem files, JobConf job, String name, Progressable progress) {
    throw new UnsupportedOperationException("this format is written through Hive only");
  }

  @Override
  public final void checkOutputSpecs(FileSystem files, JobConf job) {}
}

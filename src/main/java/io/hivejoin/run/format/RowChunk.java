package io.hivejoin.run.format;

import io.hivejoin.engine.CancellableThread;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.text.Layout;
import io.hivejoin.text.RecordStream;
import io.hivejoin.text.Records;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;

/** Some whole rows of a file that Hive wrote, which a thread can read apart from the others. */
public record RowChunk(SourceFile file, long start, long end, long rows, Configuration conf) {
  private static final int BYTES = 4 << 20;

  /** Reads a file through, since a value may hold a line break. */
  public static List<RowChunk> allOf(SourceFile file, Configuration conf) throws IOException {
    List<RowChunk> chunks = new ArrayList<>();
    try (RecordStream in =
        new RecordStream(file.open(conf), Layout.ofWrittenRows(), 0, Long.MAX_VALUE)) {
      long start = 0;
      long rows = 0;
      for (Records records = new Records(); in.read(records, VectorizedRowBatch.DEFAULT_SIZE); ) {
        rows += records.size();
        if (in.position() - start >= BYTES) {
          chunks.add(new RowChunk(file, start, in.position(), rows, conf));
          start = in.position();
          rows = 0;
        }
      }
      if (rows > 0) {
        chunks.add(new RowChunk(file, start, in.position(), rows, conf));
      }
    }
    return chunks;
  }

  public long length() {
    return end - start;
  }

  void copyTo(OutputStream out) throws IOException {
    try (InputStream bytes = open()) {
      IOUtils.copyLarge(bytes, out, 0, length());
    }
  }

  /** Gives at most as many rows at a time as one of Hive's batches holds. */
  public void forEachBatch(IOConsumer<Records> action) throws IOException {
    try (InputStream bytes = open()) {
      RecordStream in = new RecordStream(bytes, Layout.ofWrittenRows(), start, end);
      for (Records records = new Records(); in.read(records, VectorizedRowBatch.DEFAULT_SIZE); ) {
        action.accept(records);
      }
    }
  }

  private InputStream open() throws IOException {
    CancellableThread.check();
    InputStream bytes = file.open(conf);
    try {
      bytes.skipNBytes(start);
      return bytes;
    } catch (IOException e) {
      bytes.close();
      throw e;
    }
  }
}

package io.hivejoin.hive.scan;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.text.Layout;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReceiptsTest {
  private final Configuration conf = new Configuration();

  /** A query with a LIMIT leaves some receipts, and the next one may be cut elsewhere. */
  @Test
  void scansWithOtherCutsAreNotMixed(@TempDir java.nio.file.Path folder) throws IOException {
    Path table = new Path(folder.toUri());
    List<String> early = namesWithCutAt(30);
    List<String> late = namesWithCutAt(60);
    write(table, early.get(0), 30);
    write(table, late.get(1), 40);
    assertThat(Receipts.in(table, conf)).isNull();
    write(table, late.get(0), 60);
    assertThat(Receipts.in(table, conf).records()).isEqualTo(100);
  }

  private static List<String> namesWithCutAt(long cut) {
    FilePiece file =
        FilePiece.whole(0, new SourceFile(new Path("/f"), "f", 100, 0), Layout.ofWrittenRows());
    return Receipts.namesOf(List.of(List.of(file.before(cut)), List.of(file.from(cut))));
  }

  private void write(Path table, String name, long records) throws IOException {
    RecordSplit split = new RecordSplit(Manifest.pathIn(table), List.of(), new String[0]);
    split.receiptName = name;
    try (ReceiptWriter receipt = new ReceiptWriter(split, conf)) {
      receipt.addCounts(records, 0);
      receipt.commit();
    }
  }
}

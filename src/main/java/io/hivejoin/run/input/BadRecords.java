package io.hivejoin.run.input;

import io.hivejoin.error.BadInputException;
import io.hivejoin.hive.scan.BadRecord;
import io.hivejoin.hive.scan.Receipts;
import io.hivejoin.report.TextReport;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.LineCounter;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The bad records that the readers set aside, with their lines. */
public final class BadRecords {
  private static final int SHOWN = 5;

  private interface Visitor {
    /** Returns whether more records are wanted. */
    boolean visit(Input.Part part, long line, BadRecord record) throws IOException;
  }

  private final Map<Input, Receipts> receipts;
  private final Configuration conf;

  public BadRecords(Map<Input, Receipts> receipts, Configuration conf) {
    this.receipts = receipts;
    this.conf = conf;
  }

  /**
   * Fails if there is any, with the first in full and a few more. The advice ends the last
   * sentence.
   */
  public void refuse(String advice) throws IOException {
    long total = receipts.values().stream().mapToLong(Receipts::bad).sum();
    if (total == 0) {
      return;
    }
    List<String> lines = new ArrayList<>();
    visit(
        (part, line, record) -> {
          String where = part.file().name() + ":" + line + ": ";
          lines.add(
              lines.isEmpty()
                  ? record.explain(where, part.finding().layout())
                  : where + record.reason() + ": " + Excerpt.of(record.text()));
          return lines.size() < SHOWN;
        });
    lines.add(TextReport.count(total, "bad record") + " in all. Mend the input" + advice);
    throw new BadInputException(String.join("\n", lines));
  }

  public void write(Separator separator, OutputStream out) throws IOException {
    RowWriter writer = new RowWriter(separator);
    writer.addRow(List.of("file", "line", "reason", "record"));
    writer.drainTo(out);
    visit(
        (part, line, record) -> {
          writer.add(part.file().name());
          writer.add(String.valueOf(line));
          writer.add(record.reason());
          // The bytes as they were, so that a record in another encoding is not lost.
          writer.add(record.bytes(), 0, record.bytes().length);
          writer.endRow();
          writer.drainTo(out);
          return true;
        });
  }

  private void visit(Visitor visitor) throws IOException {
    for (Map.Entry<Input, Receipts> input : receipts.entrySet()) {
      try (Lines lines = new Lines(input.getKey())) {
        boolean wantsMore =
            input
                .getValue()
                .visitBadRecords(
                    record ->
                        visitor.visit(
                            input.getKey().parts().get(record.fileNumber()),
                            lines.of(record),
                            record));
        if (!wantsMore) {
          return;
        }
      }
    }
  }

  /** Reads each file of an input once, as its bad records come in order. */
  private final class Lines implements Closeable {
    private final Input input;
    private int fileNumber;
    private @Nullable LineCounter counter;

    Lines(Input input) {
      this.input = input;
    }

    long of(BadRecord record) throws IOException {
      if (counter == null || record.fileNumber() != fileNumber) {
        close();
        fileNumber = record.fileNumber();
        Input.Part part = input.parts().get(fileNumber);
        counter = part.file().lines(part.layout(), conf);
      }
      return counter.lineAt(record.position());
    }

    @Override
    public void close() throws IOException {
      IOUtils.close(counter);
    }
  }
}

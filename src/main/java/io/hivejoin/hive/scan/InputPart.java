package io.hivejoin.hive.scan;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** A share of an input's records, for one thread to read outside Hive by a query's rules. */
public final class InputPart {
  private static final long BYTES = 8L << 20;

  private final List<FilePiece> pieces;

  private InputPart(List<FilePiece> pieces) {
    this.pieces = pieces;
  }

  public static List<InputPart> allOf(
      List<FilePiece> files, boolean splitsFiles, Configuration conf) {
    return SplitPlanner.plan(files, BYTES, splitsFiles, conf).stream()
        .map(InputPart::new)
        .collect(toList());
  }

  /** Fails at a bad record, and at a quoted line break in a file that is split. */
  public void forEachBatch(Configuration conf, Consumer<RecordBatch> action) throws IOException {
    for (FilePiece piece : pieces) {
      try (RecordSource source = new CheckedRecords(RecordSplit.of(piece), conf)) {
        for (RecordBatch batch = source.next(); batch != null; batch = source.next()) {
          action.accept(batch);
        }
      }
    }
  }
}

package io.hivejoin.hive.scan;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Decoding;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Records;
import io.hivejoin.text.value.Totals;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The last record of a file, which may be a totals row. */
final class LastRecord {
  private final List<@Nullable String> values;
  private final String text;
  private final long position;

  LastRecord(Records records) {
    int last = records.size() - 1;
    values = records.values(last);
    text = records.recordText(last);
    position = records.position(last);
  }

  /** Returns a layout that skips the file's totals row, if it has one. Reads the file through. */
  static Layout skippingTotals(SourceFile file, Layout layout, Configuration conf) {
    // A label fits no type.
    FilePiece asText =
        FilePiece.whole(
            0, file, layout.withTypes(Collections.emptyList()).withDatePlaces(new int[0]));
    @Nullable LastRecord[] found = new LastRecord[1];
    read(
        asText,
        conf,
        records -> {
          found[0] = new LastRecord(records);
          return true;
        });
    LastRecord last = found[0];
    return last != null && (last.addsUp(asText, conf) || Totals.hasLabel(last.values))
        ? layout.withTotalsAt(last.position)
        : layout;
  }

  void refuseIfTotals(FilePiece file, Configuration conf) {
    if (addsUp(file, conf)) {
      throw new BadInputException(
          file.where(position, conf)
              + "'"
              + Excerpt.of(text)
              + "' looks like a totals row, as it has the sums of the records above it. Say --totals skip to leave it out, or --totals keep if it is data");
    }
  }

  /** Of most files, only the first few records are read. */
  private boolean addsUp(FilePiece file, Configuration conf) {
    Totals totals = new Totals(values);
    if (totals.isPossible()) {
      read(
          file,
          conf,
          records -> {
            for (int record = 0; record < records.size() && totals.isPossible(); record++) {
              if (records.position(record) < position) {
                totals.add(records.values(record));
              }
            }
            return totals.isPossible();
          });
    }
    if (totals.addUpWithoutSubtotals()) {
      throw new BadInputException(
          file.where(position, conf)
              + "'"
              + Excerpt.of(text)
              + "' looks like a totals row, with subtotals above it. Delete them all, or say --totals keep and leave them out in the query");
    }
    return totals.addUp();
  }

  private static void read(FilePiece file, Configuration conf, Predicate<Records> goesOn) {
    try (RecordSource source = CheckedRecords.skippingBad(file, conf)) {
      RecordBatch batch;
      do {
        batch = source.next();
      } while (batch != null && goesOn.test(batch.records));
    } catch (IOException e) {
      throw new BadInputException(Decoding.explain(file.file.name(), e), e);
    }
  }
}

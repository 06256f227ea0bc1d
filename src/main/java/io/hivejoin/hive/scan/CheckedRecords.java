package io.hivejoin.hive.scan;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Verify;
import com.google.common.collect.Iterables;
import com.google.common.io.Closer;
import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Decoding;
import io.hivejoin.text.Fault;
import io.hivejoin.text.Limits;
import io.hivejoin.text.OddLines;
import io.hivejoin.text.Oddity;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.RecordChecker;
import io.hivejoin.text.RecordStream;
import io.hivejoin.text.Records;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the pieces of a split, and keeps bad records from the query. */
final class CheckedRecords implements RecordSource {
  private final RecordSplit split;
  private final Configuration conf;
  private final @Nullable ReceiptWriter receipt;
  private final boolean knownToFit;
  private final RecordBatch batch = new RecordBatch();
  private RecordChecker checker = new RecordChecker(batch.layout);
  private OddLines oddLines = new OddLines(batch.layout);
  private boolean skipsBad;
  private @Nullable RecordStream stream;
  private int pieceIndex;
  private long recordsInPiece;
  private long bytesDone;

  CheckedRecords(RecordSplit split, Configuration conf) throws IOException {
    this.split = split;
    this.conf = conf;
    this.receipt = split.receiptName.isEmpty() ? null : new ReceiptWriter(split, conf);
    knownToFit = receipt != null && split.typed && receipt.earlierShowsNoBadRecord();
  }

  /** Reads a piece for a look at its values alone. */
  static RecordSource skippingBad(FilePiece piece, Configuration conf) throws IOException {
    CheckedRecords records = new CheckedRecords(RecordSplit.of(piece), conf);
    records.skipsBad = true;
    return records;
  }

  @Override
  public @Nullable RecordBatch next() throws IOException {
    while (pieceIndex < split.pieces.size()) {
      FilePiece piece = split.pieces.get(pieceIndex);
      if (!read(piece)) {
        finish(piece);
      } else if (keepGoodRecords(piece) > 0) {
        return batch;
      }
    }
    if (receipt != null) {
      receipt.commit();
    }
    return null;
  }

  private boolean read(FilePiece piece) throws IOException {
    try {
      return (stream == null ? open(piece) : stream).read(batch.records, RecordBatch.MOST);
    } catch (Limits.Exceeded e) {
      // In a split file, an open quote may be the end of a value that began in another piece.
      throw BadInputException.inHive(
          piece.where(e.position(), conf)
              + e.getMessage()
              + (piece.isFirst() ? "" : "; or the file " + TableScan.NEEDS_UNSPLIT));
    } catch (InterruptedIOException | ClosedByInterruptException e) {
      throw e;
    } catch (IOException e) {
      throw BadInputException.inHive(Decoding.explain(piece.file.name(), e));
    }
  }

  private RecordStream open(FilePiece piece) throws IOException {
    long from = piece.isFirst() ? piece.start : piece.start - 1;
    RecordStream opened =
        new RecordStream(
            piece.file.openText(piece.layout, from, conf), piece.layout, from, piece.end);
    stream = opened;
    if (!piece.isFirst()) {
      opened.skipLine();
    }
    batch.describe(piece.layout, piece.file.name(), piece.idBase());
    checker = new RecordChecker(piece.layout);
    oddLines = new OddLines(piece.layout);
    return opened;
  }

  private int keepGoodRecords(FilePiece piece) throws IOException {
    Records records = batch.records;
    boolean linesMustBeRecords = !piece.isWhole();
    boolean allFit = knownToFit || batch.values.read(records);
    recordsInPiece += records.size();
    int kept = 0;
    for (int record = 0; record < records.size(); record++) {
      if (linesMustBeRecords && records.crossesLines(record)) {
        throw BadInputException.inHive(piece.file.name() + " " + TableScan.NEEDS_UNSPLIT);
      }
      Oddity oddity = oddLines.of(records, record);
      if (oddity != null && skips(oddity, piece, records.position(record))) {
        continue;
      }
      Fault fault = checker.faultOf(records, record);
      if (fault == null && !allFit) {
        fault = batch.values.faultOf(records, record);
      }
      if (fault != null && !split.keepsBadRecords) {
        reject(
            piece,
            new BadRecord(
                piece.fileNumber, records.position(record), fault, records.recordBytes(record)));
      } else if (kept++ != record) {
        records.move(record, kept - 1);
      }
    }
    boolean moved = kept < records.size();
    records.truncate(kept);
    if (knownToFit) {
      batch.values.readLater(records);
    } else if (moved) {

      // The values stand at their records' old indexes.
      Verify.verify(batch.values.read(records));
    }
    return kept;
  }

  private boolean skips(Oddity oddity, FilePiece piece, long position) {
    if (oddity == Oddity.REORDERED_HEADER) {
      throw BadInputException.inHive(
          piece.where(position, conf)
              + "the header comes again with its columns in another order. Keep the parts as files of one folder, where they are aligned by their headers");
    }
    if (receipt != null) {
      receipt.oddities.add(oddity, batch.idBase + position);
    }
    boolean skipped = oddity != Oddity.PADDED;
    recordsInPiece -= skipped ? 1 : 0;
    return skipped;
  }

  private void reject(FilePiece piece, BadRecord bad) throws IOException {
    if (receipt != null) {
      receipt.add(bad);
    } else if (!skipsBad) {
      failOnAnythingBefore(piece);
      String message = bad.explain(piece.where(bad.position(), conf), piece.layout);
      throw BadInputException.inHive(ReadOptions.withPropertiesFor(message));
    }
  }

  /**
   * There may be an earlier bad record, or the start of a value that this piece began inside of.
   */
  private void failOnAnythingBefore(FilePiece piece) throws IOException {
    if (!piece.isFirst()) {
      try (RecordSource earlier = new CheckedRecords(RecordSplit.of(piece.earlier()), conf)) {
        RecordBatch read;
        do {
          read = earlier.next();
        } while (read != null);
      }
    }
  }

  private void finish(FilePiece piece) throws IOException {
    try (RecordStream done = requireNonNull(stream)) {
      if (receipt != null) {
        receipt.addCounts(recordsInPiece, done.blankRecords());
      }
    }
    stream = null;
    recordsInPiece = 0;
    bytesDone += piece.size();
    pieceIndex++;
  }

  @Override
  public float progress() {
    RecordStream current = stream;
    FilePiece piece = Iterables.get(split.pieces, pieceIndex, null);
    long inPiece =
        current == null || piece == null
            ? 0
            : Math.min(piece.size(), current.position() - piece.start);
    return Math.max(0, (float) (bytesDone + inPiece) / split.getLength());
  }

  @Override
  public void close() throws IOException {
    // Hadoop 3.1's commons-io cannot close several.
    try (Closer all = Closer.create()) {
      all.register(receipt);
      all.register(stream);
    }
  }
}

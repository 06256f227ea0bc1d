package io.hivejoin.hive.scan;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hivejoin.error.BadInputException;
import io.hivejoin.hive.RecordInputFormat;
import io.hivejoin.text.Decoding;
import io.hivejoin.text.Fault;
import io.hivejoin.text.Limits;
import io.hivejoin.text.LineCounter;
import io.hivejoin.text.RecordChecker;
import io.hivejoin.text.RecordStream;
import io.hivejoin.text.Records;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.ClosedByInterruptException;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the pieces of a split, and keeps bad records from the query. */
public final class CheckedRecords implements RecordSource {
  private final RecordSplit split;
  private final Configuration conf;
  private final @Nullable ReceiptWriter receipt;
  private final RecordBatch batch = new RecordBatch();
  private RecordChecker checker = new RecordChecker(batch.layout);
  private @Nullable RecordStream stream;
  private int pieceIndex;
  private long recordsInPiece;
  private long bytesDone;

  public CheckedRecords(RecordSplit split, Configuration conf) throws IOException {
    this.split = split;
    this.conf = conf;
    this.receipt = split.receiptName.isEmpty() ? null : new ReceiptWriter(split, conf);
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
          where(piece, e.position())
              + e.getMessage()
              + (piece.isFirst() ? "" : "; or the file " + RecordInputFormat.NEEDS_UNSPLIT));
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
    return opened;
  }

  private int keepGoodRecords(FilePiece piece) throws IOException {
    Records records = batch.records;
    boolean linesMustBeRecords = !piece.isWhole();
    recordsInPiece += records.size();
    int kept = 0;
    for (int record = 0; record < records.size(); record++) {
      if (linesMustBeRecords && records.crossesLines(record)) {
        throw BadInputException.inHive(piece.file.name() + " " + RecordInputFormat.NEEDS_UNSPLIT);
      }
      Fault fault = checker.faultOf(records, record);
      if (fault != null && split.badRecords != RecordSplit.BadRecords.KEEP) {
        reject(
            piece,
            new BadRecord(
                piece.fileNumber, records.position(record), fault, records.recordBytes(record)));
      } else if (kept++ != record) {
        records.move(record, kept - 1);
      }
    }
    records.truncate(kept);
    return kept;
  }

  private void reject(FilePiece piece, BadRecord bad) throws IOException {
    if (receipt == null) {
      throw BadInputException.inHive(bad.explain(where(piece, bad.position()), piece.layout));
    }
    receipt.add(bad);
  }

  private String where(FilePiece piece, long position) throws IOException {
    try (LineCounter lines = piece.file.lines(piece.layout, conf)) {
      return piece.file.name() + ":" + lines.lineAt(position) + ": ";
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
    IOUtils.close(stream, receipt);
  }
}

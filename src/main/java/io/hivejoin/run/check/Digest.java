package io.hivejoin.run.check;

import io.hivejoin.engine.CancellableThread;
import io.hivejoin.engine.InOrder;
import io.hivejoin.error.BadInputException;
import io.hivejoin.hive.scan.FilePiece;
import io.hivejoin.hive.scan.InputPart;
import io.hivejoin.run.format.RowChunk;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hive.common.util.Murmur3;

/**
 * The number of some rows, and the sum of the 128-bit hashes of their lines. Neither depends on
 * their order, and unlike an exclusive or, a sum sees a row that comes twice.
 */
final class Digest {
  private long rows;
  private long low;
  private long high;

  private Digest() {}

  static Digest of(RowFiles written) {
    return sumOver(written.chunks(), Digest::of);
  }

  private static Digest of(RowChunk chunk) throws IOException {
    Digest digest = new Digest();
    chunk.forEachBatch(
        records -> {
          for (int record = 0; record < records.size(); record++) {
            digest.addLine(records.text(), records.start(record), records.length(record));
          }
        });
    return digest;
  }

  /** Takes each record as the line that hivejoin would write. Returns nothing if one is bad. */
  static Optional<Digest> of(Input input, int columns, Configuration conf) {
    List<FilePiece> files =
        input.parts().stream().map(part -> FilePiece.whole(0, part.file(), part.layout())).toList();
    // A quoted line break may show only now that a file cannot be split.
    return of(InputPart.allOf(files, true, conf), columns, conf)
        .or(() -> of(InputPart.allOf(files, false, conf), columns, conf));
  }

  private static Optional<Digest> of(List<InputPart> parts, int columns, Configuration conf) {
    try {
      return Optional.of(sumOver(parts, part -> of(part, columns, conf)));
    } catch (BadInputException unread) {
      return Optional.empty();
    }
  }

  private static Digest of(InputPart part, int columns, Configuration conf) throws IOException {
    Digest digest = new Digest();
    RowWriter line = new RowWriter(Separator.TAB);
    part.forEachBatch(
        conf,
        batch -> {
          CancellableThread.check();
          int[] places = IntStream.range(0, columns).map(batch.layout()::placeOf).toArray();
          for (int record = 0; record < batch.records().size(); record++) {
            line.clear();
            for (int place : places) {
              line.add(batch.records(), record, place);
            }
            digest.addLine(line.bytes(), 0, line.length());
          }
        });
    return digest;
  }

  private static <T> Digest sumOver(List<T> parts, IOFunction<T, Digest> digester) {
    Digest sum = new Digest();
    Uncheck.run(
        () -> InOrder.map(parts, digester, part -> sum.add(part.rows, part.low, part.high)));
    return sum;
  }

  private void addLine(byte[] text, int start, int length) {
    long[] hash = Murmur3.hash128(text, start, length, Murmur3.DEFAULT_SEED);
    add(1, hash[0], hash[1]);
  }

  private void add(long moreRows, long moreLow, long moreHigh) {
    rows += moreRows;
    low += moreLow;
    high += moreHigh;
  }

  boolean agreesWith(Digest other) {
    return rows == other.rows && low == other.low && high == other.high;
  }
}

package io.hivejoin.hive.scan;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Decoding;
import io.hivejoin.text.Layout;
import io.hivejoin.text.LineCounter;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;

/** The records of one file that start in a range of its text. */
public final class FilePiece {
  private static final int POSITION_BITS = 40;

  final int fileNumber;
  final SourceFile file;
  final Layout layout;
  final long start;
  // Long.MAX_VALUE for a file's last piece: decoded text may be longer than its file.
  final long end;

  private FilePiece(int fileNumber, SourceFile file, Layout layout, long start, long end) {
    this.fileNumber = fileNumber;
    this.file = file;
    this.layout = layout;
    this.start = start;
    this.end = end;
  }

  /** Returns all of a file, which has a number among its input's files. */
  public static FilePiece whole(int fileNumber, SourceFile file, Layout layout) {
    return new FilePiece(fileNumber, file, layout, layout.dataStart(), Long.MAX_VALUE);
  }

  FilePiece before(long position) {
    return new FilePiece(fileNumber, file, layout, start, position);
  }

  FilePiece from(long position) {
    return new FilePiece(fileNumber, file, layout, position, end);
  }

  /** Returns the records of the file that come before this piece. */
  FilePiece earlier() {
    return whole(fileNumber, file, layout).before(start);
  }

  FilePiece unsplittable() {
    return whole(fileNumber, file, layout.withSplittable(false));
  }

  /** Returns the start of a message about a record, as in {@code family.txt:3: }. */
  String where(long position, Configuration conf) {
    return linesAt(new long[] {position}, conf).get(0) + ": ";
  }

  /** Names the line at each of some rising offsets, as in {@code family.txt:3}. */
  List<String> linesAt(long[] positions, Configuration conf) {
    List<String> found = new ArrayList<>();
    try (LineCounter lines = file.lines(layout, conf)) {
      for (long position : positions) {
        found.add(file.name() + ":" + lines.lineAt(position));
      }
      return found;
    } catch (IOException e) {
      throw new BadInputException(Decoding.explain(file.name(), e), e);
    }
  }

  boolean isFirst() {
    return start == layout.dataStart();
  }

  boolean isWhole() {
    return isFirst() && end == Long.MAX_VALUE;
  }

  long size() {
    return Math.max(0, Math.min(end, file.length()) - start);
  }

  /** Returns what, added to a record's position, tells it from all other records of the input. */
  long idBase() {
    return (long) fileNumber << POSITION_BITS;
  }

  static int fileOf(long id) {
    return (int) (id >>> POSITION_BITS);
  }

  static long positionOf(long id) {
    return id & ((1L << POSITION_BITS) - 1);
  }

  void write(DataOutput out) throws IOException {
    out.writeInt(fileNumber);
    file.write(out);
    Text.writeString(out, layout.encode());
    out.writeLong(start);
    out.writeLong(end);
  }

  static FilePiece read(DataInput in) throws IOException {
    return new FilePiece(
        in.readInt(),
        SourceFile.read(in),
        Layout.parse(Text.readString(in)),
        in.readLong(),
        in.readLong());
  }
}

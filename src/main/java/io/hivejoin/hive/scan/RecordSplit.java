package io.hivejoin.hive.scan;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.FileSplit;

/** The pieces of files that one reader reads, and what it does with them. */
public final class RecordSplit extends FileSplit {

  List<FilePiece> pieces = new ArrayList<>();
  Manifest.BadRecords badRecords = Manifest.BadRecords.NOTE_SOME;
  boolean keepsBadRecords;
  boolean folds;
  // Whether the table has typed columns. A table of records may read the same manifest.
  boolean typed;

  String receiptName = "";

  /** For Hadoop, which then calls {@link #readFields}. */
  public RecordSplit() {}

  /** Hive finds a split's table by {@code path}, which must lie in the table's folder. */
  RecordSplit(Path path, List<FilePiece> pieces, String[] hosts) {
    super(
        path,
        pieces.isEmpty() ? 0 : pieces.get(0).start,
        Math.max(1, pieces.stream().mapToLong(FilePiece::size).sum()),
        hosts);
    this.pieces = pieces;
  }

  static RecordSplit of(FilePiece piece) {
    return new RecordSplit(piece.file.path(), Collections.singletonList(piece), new String[0]);
  }

  @Override
  public void write(DataOutput out) throws IOException {
    super.write(out);
    out.writeUTF(badRecords.name());
    out.writeBoolean(keepsBadRecords);
    out.writeBoolean(folds);
    out.writeBoolean(typed);

    out.writeUTF(receiptName);
    out.writeInt(pieces.size());
    for (FilePiece piece : pieces) {
      piece.write(out);
    }
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    super.readFields(in);
    badRecords = Manifest.BadRecords.valueOf(in.readUTF());
    keepsBadRecords = in.readBoolean();
    folds = in.readBoolean();
    typed = in.readBoolean();

    receiptName = in.readUTF();
    pieces = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      pieces.add(FilePiece.read(in));
    }
  }
}

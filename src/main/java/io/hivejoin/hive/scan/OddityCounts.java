package io.hivejoin.hive.scan;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import io.hivejoin.text.Oddity;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** How many lines of each odd sort a scan met, and where the first few start. */
public final class OddityCounts {
  private static final int FIRST_FEW = 5;
  private static final int SORTS = Oddity.values().length;
  static final int BYTES = SORTS * (1 + FIRST_FEW) * Long.BYTES;

  private final Map<Oddity, Long> counts = new EnumMap<>(Oddity.class);
  private final ListMultimap<Oddity, Long> firstIds = ArrayListMultimap.create();

  /** Takes the number of a line's file, and its offset. */
  public interface LineVisitor {
    void visit(int file, long position) throws IOException;
  }

  OddityCounts() {}

  void add(Oddity oddity, long id) {
    if (counts.merge(oddity, 1L, Long::sum) <= FIRST_FEW) {
      firstIds.put(oddity, id);
    }
  }

  public long count(Oddity oddity) {
    return counts.getOrDefault(oddity, 0L);
  }

  public void visitFirstFew(Oddity oddity, LineVisitor visitor) throws IOException {
    for (long id : Iterables.limit(firstIds.get(oddity), FIRST_FEW)) {
      visitor.visit(FilePiece.fileOf(id), FilePiece.positionOf(id));
    }
  }

  void write(DataOutput out) throws IOException {
    for (Oddity oddity : Oddity.values()) {
      out.writeLong(count(oddity));
      for (int index = 0; index < FIRST_FEW; index++) {
        out.writeLong(Iterables.get(firstIds.get(oddity), index, 0L));
      }
    }
  }

  /** Adds what {@link #write} wrote of a later split. */
  void addFrom(DataInput in) throws IOException {
    for (Oddity oddity : Oddity.values()) {
      long count = in.readLong();
      counts.merge(oddity, count, Long::sum);
      for (int index = 0; index < FIRST_FEW; index++) {
        long id = in.readLong();
        if (index < count) {
          firstIds.put(oddity, id);
        }
      }
    }
  }
}

package io.hivejoin.hive.scan;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.hivejoin.text.Oddity;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** How many lines of each odd sort a scan met, and where the first few start. */
public final class OddityCounts {
  private static final int FIRST_FEW = 5;
  private static final int SORTS = Oddity.values().length;
  static final int BYTES = SORTS * (1 + FIRST_FEW) * Long.BYTES;

  private final Map<Oddity, Long> counts = new EnumMap<>(Oddity.class);
  private final ListMultimap<Oddity, Long> firstIds = ArrayListMultimap.create();

  OddityCounts() {}

  void add(Oddity oddity, long id) {
    if (counts.merge(oddity, 1L, Long::sum) <= FIRST_FEW) {
      firstIds.put(oddity, id);
    }
  }

  public long count(Oddity oddity) {
    return counts.getOrDefault(oddity, 0L);
  }

  /**
   * Returns where the first few are, as in {@code family.txt:3}. Reads their files once up to
   * there.
   */
  public List<String> firstLines(Oddity oddity, List<FilePiece> files, Configuration conf) {
    List<String> lines = new ArrayList<>();
    Multimaps.index(Iterables.limit(firstIds.get(oddity), FIRST_FEW), FilePiece::fileOf)
        .asMap()
        .forEach(
            (file, ids) ->
                lines.addAll(
                    files
                        .get(file)
                        .linesAt(ids.stream().mapToLong(FilePiece::positionOf).toArray(), conf)));
    return lines;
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

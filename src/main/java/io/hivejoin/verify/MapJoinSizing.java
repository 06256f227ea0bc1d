package io.hivejoin.verify;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hivejoin.script.query.TableName;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the tables of a statement that map joins may hold. Tez ignores {@code MAPJOIN} and goes
 * by statistics, so this also gives the statistics and the threshold that lead it to that choice.
 */
public final class MapJoinSizing {
  /** The setting that bounds the tables held in memory. */
  public static final String THRESHOLD = "hive.auto.convert.join.noconditionaltask.size";

  // A hash table's slots while they double, and the framing of an entry.
  private static final long MEMORY_PER_ROW = 48;
  // Hive's estimates drift by a factor of two at each filter and grouping.
  private static final long MARGIN = 16;

  /** The size of a table's uncompressed text. */
  public record Size(long bytes, long rows) {
    public long memory() {
      return bytes + rows * MEMORY_PER_ROW;
    }
  }

  /**
   * What may be held: each table up to a size of text if the user gave one, else all within some
   * memory.
   */
  public record Budget(long memory, @Nullable Long textLimit) {
    public boolean admits(Size size, long memoryInUse) {
      return textLimit == null
          ? memoryInUse + size.memory() <= memory
          : textLimit > 0 && size.bytes() <= textLimit;
    }

    /** Returns the size of text past which a table surely does not fit. */
    public long mostBytes() {
      return textLimit == null ? memory : textLimit;
    }

    /** Says why a table is not admitted. */
    public String refusal() {
      return textLimit == null
          ? "it needs more than the "
              + FileUtils.byteCountToDisplaySize(memory)
              + " of memory that lookups may take, so it was shuffled"
          : "it is larger than --mapjoin-limit, so it was shuffled";
    }
  }

  private final Map<TableName, Size> sizes;
  private final Budget budget;
  private final boolean anyHint;
  private final Set<TableName> held = new HashSet<>();
  private long memoryInUse;

  /** The hinted tables come first, then the others but for the largest, which is streamed. */
  public MapJoinSizing(Map<TableName, Size> sizes, Set<TableName> hinted, Budget budget) {
    this.sizes = sizes;
    this.budget = budget;
    this.anyHint = !hinted.isEmpty();
    List<TableName> candidates =
        sizes.keySet().stream()
            .sorted(
                Comparator.comparing((TableName table) -> !hinted.contains(table))
                    .thenComparingLong(table -> sizeOf(table).memory()))
            .limit(Math.max(hinted.size(), sizes.size() - 1))
            .toList();
    for (TableName table : candidates) {
      if (budget.admits(sizeOf(table), memoryInUse)) {
        held.add(table);
        memoryInUse += sizeOf(table).memory();
      }
    }
  }

  public Size sizeOf(TableName table) {
    return requireNonNull(sizes.get(table));
  }

  public boolean admits(Collection<TableName> tables) {
    return held.containsAll(tables);
  }

  /** A table that is read alone must fit itself, as it is joined with itself. */
  public boolean admitsAllButTheLargest() {
    return sizes.size() == 1
        ? budget.admits(Iterables.getOnlyElement(sizes.values()), 0)
        : held.size() >= sizes.size() - 1;
  }

  public long threshold() {
    return anyHint ? 4 * memoryInUse + (64 << 10) : budget.memory();
  }

  /** Returns the figures that Hive is to be given for a table. */
  public Size statisticsOf(TableName table) {
    Size size = sizeOf(table);
    long bytes =
        !anyHint
            ? size.memory()
            : held.contains(table) ? size.bytes() : Math.max(size.bytes(), MARGIN * threshold());
    if (!budget.admits(size, 0)) {
      // Hive takes 84 bytes off a row for each computed string. Many short rows would so come to
      // less than nothing, and be held however many they are.
      bytes = Math.max(bytes, size.rows() * 1024);
    }
    return new Size(Math.max(1, bytes), Math.max(1, size.rows()));
  }
}

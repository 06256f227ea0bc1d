package io.hivejoin.verify;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code MAPJOIN} hints true. Tez ignores them and goes by statistics, so this chooses the
 * statistics and the threshold under which the hinted tables that fit are held, and no others.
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
    public static final Budget NOTHING = new Budget(0, 0L);

    public boolean admits(Size size, long memoryInUse) {
      return textLimit == null
          ? memoryInUse + size.memory() <= memory
          : textLimit > 0 && size.bytes() <= textLimit;
    }

    /** Returns the size of text past which a table surely does not fit. */
    public long mostBytes() {
      return textLimit == null ? memory : textLimit;
    }
  }

  private final Map<String, Size> sizes;
  private final Budget budget;
  private final boolean anyHint;
  private final Set<String> held = new TreeSet<>();
  private long memoryInUse;

  public MapJoinSizing(Map<String, Size> sizes, Set<String> hinted, Budget budget) {
    this.sizes = sizes;
    this.budget = budget;
    this.anyHint = !hinted.isEmpty();
    for (String table :
        hinted.stream().sorted(Comparator.comparingLong(name -> sizeOf(name).memory())).toList()) {
      if (budget.admits(sizeOf(table), memoryInUse)) {
        held.add(table);
        memoryInUse += sizeOf(table).memory();
      }
    }
  }

  private Size sizeOf(String table) {
    return requireNonNull(sizes.get(table));
  }

  private long threshold() {
    return anyHint ? 4 * memoryInUse + (64 << 10) : budget.memory();
  }

  /** Returns the statement that sets the threshold. */
  public String thresholdSetting() {
    return "SET " + THRESHOLD + "=" + threshold();
  }

  /** Returns the statement that sets a table's statistics. They have no effect in its CREATE. */
  public String statisticsOf(String table) {
    Size size = sizeOf(table);
    long bytes =
        anyHint && !held.contains(table)
            ? Math.max(size.bytes(), MARGIN * threshold())
            : size.bytes();
    if (!budget.admits(size, 0)) {
      // Hive takes 84 bytes off a row for each computed string. Many short rows would so come to
      // less than nothing, and be held however many they are.
      bytes = Math.max(bytes, size.rows() * 1024);
    }
    return "ALTER TABLE "
        + table
        + " SET TBLPROPERTIES ('numRows' = '"
        + Math.max(1, size.rows())
        + "', 'rawDataSize' = '"
        + Math.max(1, bytes)
        + "')";
  }

  /** Says what became of a hint on a name, given the input tables that it reads. */
  public Account.Hint outcome(String name, Set<String> tables, Set<String> inMemory) {
    if (tables.isEmpty()) {
      return new Account.Hint(
          name, false, "it names no input of the job, so Hive's own estimates decide");
    }
    if (inMemory.containsAll(tables)) {
      return new Account.Hint(name, true, "");
    }
    if (held.containsAll(tables)) {
      return new Account.Hint(
          name,
          false,
          "Hive's plan does not hold it: it is the kept side of an outer join, or map joins are off");
    }
    return new Account.Hint(
        name,
        false,
        budget.textLimit() == null
            ? "it needs more than the "
                + FileUtils.byteCountToDisplaySize(budget.memory())
                + " of memory that lookups may take, so it was shuffled"
            : "it is larger than --mapjoin-limit, so it was shuffled");
  }
}

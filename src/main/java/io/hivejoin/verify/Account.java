package io.hivejoin.verify;

import io.hivejoin.text.Excerpt;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a run did with each row.
 *
 * @param steps what happened to the rows of the first input, in order
 * @param written the rows of the result
 */
public record Account(
    String job,
    List<Input> inputs,
    List<Step> steps,
    List<Hint> hints,
    long written,
    List<Check> checks,
    List<String> warnings,
    double seconds) {
  /**
   * One input.
   *
   * @param read its records, the rejected ones included
   * @param blank its blank lines and all-empty records
   */
  public record Input(
      String name, String path, List<File> files, long read, long blank, long rejected) {}

  /** One file of an input, with the titles and the header that were skipped. */
  public record File(String name, String layout, List<String> skipped) {}

  /**
   * A join, a filter or a count.
   *
   * @param rows the rows of the first input that reached it
   * @param unmatched those of them that found no partner
   * @param dropped the rows that it left out, for want of a partner or by a filter
   * @param extra the rows that repeated keys added
   * @param added the rows that it added for other reasons, as a right join does
   * @param merged the rows that it merged into others
   */
  public record Step(
      String name,
      boolean join,
      long rows,
      long matched,
      long unmatched,
      long dropped,
      long extra,
      long added,
      long merged,
      List<Key> unmatchedKeys,
      List<Key> repeatedKeys,
      List<Key> mergedKeys,
      List<NearMiss> nearMisses) {
    public Step withNearMisses(List<NearMiss> found) {
      return new Step(
          name,
          join,
          rows,
          matched,
          unmatched,
          dropped,
          extra,
          added,
          merged,
          unmatchedKeys,
          repeatedKeys,
          mergedKeys,
          found);
    }

    /** Returns the step of a last query that gave other rows than the joins did. */
    public static Step ofLastQuery(long rows, long written) {
      return new Step(
          "last query",
          false,
          rows,
          0,
          0,
          0,
          0,
          Math.max(0, written - rows),
          Math.max(0, rows - written),
          List.of(),
          List.of(),
          List.of(),
          List.of());
    }

    /** Returns by how many rows this step changed the result. */
    public long change() {
      return extra + added - dropped - merged;
    }
  }

  /** A key (null for an empty one) and its rows: a lower bound where thousands of keys compete. */
  public record Key(@Nullable String key, long rows) {
    /** Returns the key as a message shows it. */
    public String shown() {
      return key == null ? "(empty)" : Excerpt.visible(StringUtils.abbreviate(key, 60));
    }
  }

  /** An unmatched key, and one of the lookup that differs from it only by {@code cause}. */
  public record NearMiss(String key, String lookupKey, String cause) {}

  /** Whether Hive's plan held a hinted table in memory, and if not, why. */
  public record Hint(String table, boolean held, String reason) {}

  /** The outcome of a check. */
  public record Check(String name, boolean passed, String detail) {}

  public boolean passed() {
    return checks.stream().allMatch(Check::passed);
  }
}

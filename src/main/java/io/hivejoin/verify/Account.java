package io.hivejoin.verify;

import io.hivejoin.text.Excerpt;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a run did with each row.
 *
 * @param steps what happened to the rows, in order
 * @param changes what {@code diff} found; null for any other job
 * @param written the rows of the result
 */
public record Account(
    String job,
    List<Input> inputs,
    List<Step> steps,
    List<Unaccounted> notAccounted,
    List<Hint> hints,
    @Nullable Changes changes,
    long written,
    List<Check> checks,
    List<String> warnings,
    double seconds) {
  /**
   * One input.
   *
   * @param read its records, the rejected ones included
   * @param blank its blank lines and all-empty records
   * @param types the type of each column, if it is a table with typed columns
   */
  public record Input(
      String name,
      String path,
      List<File> files,
      long read,
      long blank,
      long rejected,
      List<Lines> oddLines,
      Map<String, String> types) {}

  /**
   * The lines of one sort that were skipped or padded among an input's records.
   *
   * @param first where the first few are, as in {@code family.txt:3}
   */
  public record Lines(String sort, String treatment, long count, List<String> first) {}

  /**
   * One file of an input.
   *
   * @param preamble the first 30 of the comments and such lines that were skipped on top
   * @param skipped the titles and the header
   */
  public record File(
      String name,
      String layout,
      List<String> preamble,
      long preambleLines,
      List<String> skipped) {}

  /**
   * A join, a filter or a count.
   *
   * @param statement the file and line of its statement, as in {@code q.hql:3}; empty if it has
   *     none
   * @param line the line on which a join names its right side
   * @param rows the rows that entered it
   * @param unmatched those of them that found no partner
   * @param nullKeys those of the unmatched that have a NULL in their key
   * @param dropped the rows that it left out, for want of a partner or by a filter
   * @param extra the rows that repeated keys added
   * @param added the rows that it added for other reasons, as a right join does
   * @param merged the rows that it merged into others
   */
  public record Step(
      String name,
      String statement,
      int line,
      boolean join,
      long rows,
      long matched,
      long unmatched,
      long nullKeys,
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
          statement,
          line,
          join,
          rows,
          matched,
          unmatched,
          nullKeys,
          dropped,
          extra,
          added,
          merged,
          unmatchedKeys,
          repeatedKeys,
          mergedKeys,
          found);
    }

    Step at(String place, int ownLine) {
      return new Step(
          name,
          place,
          ownLine,
          join,
          rows,
          matched,
          unmatched,
          nullKeys,
          dropped,
          extra,
          added,
          merged,
          unmatchedKeys,
          repeatedKeys,
          mergedKeys,
          nearMisses);
    }

    /** Returns a step that is no join, and that left rows out or added some. */
    public static Step ofFilter(String name, String statement, long before, long after) {
      return new Step(
          name,
          statement,
          0,
          false,
          before,
          0,
          0,
          0,
          Math.max(0, before - after),
          0,
          Math.max(0, after - before),
          0,
          List.of(),
          List.of(),
          List.of(),
          List.of());
    }

    /** Returns a step that is no join, and that merged rows or added some. */
    public static Step ofMerge(
        String name, String statement, long before, long after, List<Key> keys) {
      return new Step(
          name,
          statement,
          0,
          false,
          before,
          0,
          0,
          0,
          0,
          0,
          Math.max(0, after - before),
          Math.max(0, before - after),
          List.of(),
          List.of(),
          keys,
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

  /** A join that the account cannot follow, and why. */
  public record Unaccounted(String statement, String join, String reason) {}

  /** Whether Hive's plan held a hinted table in memory, and if not, why. */
  public record Hint(String table, boolean held, String reason) {}

  /** The outcome of a check. */
  public record Check(String name, boolean passed, String detail) {}

  /** Returns the places of the statements that have steps or joins, in their order. */
  public List<String> statements() {
    return Stream.concat(
            steps.stream().map(Step::statement), notAccounted.stream().map(Unaccounted::statement))
        .distinct()
        .toList();
  }

  public boolean passed() {
    return checks.stream().allMatch(Check::passed);
  }
}

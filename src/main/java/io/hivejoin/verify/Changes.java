package io.hivejoin.verify;

import static java.util.stream.Collectors.joining;

import io.hivejoin.text.Excerpt;
import java.util.List;
import java.util.Locale;

/**
 * What {@code diff} found. The first four numbers count records.
 *
 * @param columns all that were compared, in the old side's order
 */
public record Changes(
    long equal,
    long changed,
    long added,
    long removed,
    List<Column> columns,
    List<String> onlyInOld,
    List<String> onlyInNew) {
  /** A column, and how many of its values have changed. */
  public record Column(String name, long changed) {}

  /** Returns whether the sides have the same columns and the same records. */
  public boolean agree() {
    return changed + added + removed == 0 && onlyInOld.isEmpty() && onlyInNew.isEmpty();
  }

  /** Returns the counts of records, and the columns that were not compared. */
  public String summary() {
    return String.format(
            Locale.ROOT,
            "%,d equal, %,d changed, %,d added, %,d removed",
            equal,
            changed,
            added,
            removed)
        + lacking("old", onlyInOld)
        + lacking("new", onlyInNew);
  }

  private static String lacking(String side, List<String> names) {
    return names.isEmpty()
        ? ""
        : names.stream()
            .map(Excerpt::of)
            .collect(joining(", ", "; columns only in " + side + ": ", ""));
  }
}

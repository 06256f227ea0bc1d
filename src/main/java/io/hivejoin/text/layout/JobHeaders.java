package io.hivejoin.text.layout;

import static java.util.stream.Collectors.joining;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Excerpt;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Finds the header of a file by the names of the columns that a job or a table declares. */
final class JobHeaders {
  private final String input;
  private final List<JobColumn> columns;

  JobHeaders(String input, List<JobColumn> columns) {
    this.input = input;
    this.columns = columns;
  }

  boolean isName(String cell) {
    return columns.stream().anyMatch(column -> column.answersTo(cell));
  }

  /** Returns the record that has all names that are needed, or -1. */
  int withAllNames(Sample sample) {
    IntPredicate hasAllNames =
        record -> {
          if (sample.cells(record).stream().noneMatch(this::isName)) {
            return false;
          }
          List<String> names = FileColumns.namesBy(sample, record);
          return columns.stream()
              .filter(JobColumn::isNeeded)
              .allMatch(column -> column.placesIn(names).length > 0);
        };
    int header = Headers.first(sample, hasAllNames);
    for (int record = 1; header < 0 && record < Math.min(Headers.REACH, sample.size()); record++) {
      int candidate = record;
      if (hasAllNames.test(record)
          && sample.cells(record).stream()
              .noneMatch(cell -> Headers.recurs(sample, candidate, cell))) {
        throw new BadInputException(
            sample.where(record)
                + "'"
                + sample.excerpt(record)
                + "' looks like a header, but the lines above it have too many fields to be titles."
                + " Remove them, or read all as data with --no-header");
      }
    }
    return header;
  }

  /** Returns each column's index among some names, or -1 if it is not needed. */
  int[] match(List<String> names, Sample sample, int header) {
    int[] found = new int[columns.size()];
    Arrays.fill(found, -1);
    // A name that two columns answer to goes to the one that has no other.
    for (int round = 0; round < 2; round++) {
      for (int column = 0; column < found.length; column++) {
        JobColumn wanted = columns.get(column);
        if (wanted.isNeeded() && found[column] < 0) {
          int[] all = wanted.placesIn(names);
          int[] free =
              Arrays.stream(all).filter(index -> !ArrayUtils.contains(found, index)).toArray();
          if (all.length == 1 || (round == 1 && free.length == 1)) {
            found[column] = all.length == 1 ? all[0] : free[0];
          } else if (round == 1) {
            throw needsColumns(sample, header, "more than one column could be " + wanted.name());
          }
        }
      }
    }
    return found;
  }

  /** Returns whether known names stand at their places; fails on one that stands elsewhere. */
  boolean hasSomeNames(Sample sample, int record, int[] places) {
    List<String> cells = Headers.namesIn(sample, record);
    boolean found = false;
    for (int place = 0; place < cells.size(); place++) {
      String cell = cells.get(place);
      if (!isName(cell) || Headers.recurs(sample, record, cell)) {
        continue;
      }
      // A synonym may stand anywhere, if the column's own place has another of its names.
      boolean inPlace =
          IntStream.range(0, places.length)
              .anyMatch(
                  column ->
                      columns.get(column).answersTo(cell)
                          && places[column] >= 0
                          && places[column] < cells.size()
                          && columns.get(column).answersTo(cells.get(places[column])));
      if (!inPlace && sample.options.chosenColumns().isEmpty()) {
        throw needsColumns(
            sample,
            record,
            "'"
                + Excerpt.of(cell)
                + "' names a column, but not in its usual place, and the other names are unknown");
      }
      found = true;
    }
    return found;
  }

  /** Returns whether a record has no digit, and stands above a key column of numbers. */
  boolean looksLikeHeader(Sample sample, int record, int[] places) {
    return Headers.hasNoDigit(sample, record)
        && IntStream.range(0, places.length)
            .anyMatch(
                column ->
                    columns.get(column).use == JobColumn.Use.KEY
                        && Headers.standsAboveNumbers(sample, record, places[column]));
  }

  BadInputException needsColumns(Sample sample, int record, String cause) {
    return new BadInputException(
        sample.where(record)
            + cause
            + "\n  record: "
            + sample.excerpt(record)
            + "\n  Say which columns are "
            + names()
            + " with --columns "
            + input
            + "=A,B (names, or positions from 1)");
  }

  String names() {
    return columns.stream().map(JobColumn::name).collect(joining(", "));
  }
}

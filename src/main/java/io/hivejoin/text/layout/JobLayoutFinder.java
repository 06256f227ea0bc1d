package io.hivejoin.text.layout;

import static java.util.stream.Collectors.joining;

import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** The rules for a job's input, whose columns are known beforehand. */
public final class JobLayoutFinder extends LayoutFinder {
  private final String input;
  private final List<JobColumn> columns;
  private final boolean mayGuessHeader;

  /**
   * Only a job's first input may guess: in a lookup, a header read as data just matches nothing.
   */
  public JobLayoutFinder(
      String input, List<JobColumn> columns, ReadOptions options, boolean mayGuessHeader) {
    super(options);
    this.input = input;
    this.columns = new ArrayList<>(columns);
    this.mayGuessHeader = mayGuessHeader;
    int chosen = options.columns.size();
    if (chosen > columns.size()
        || (chosen > 0 && columns.stream().skip(chosen).anyMatch(JobColumn::isNeeded))) {
      throw new WrongCallException(
          "--columns for "
              + input
              + " takes one name or position for each of: "
              + names()
              + ". To set it for one input only, write --columns INPUT=A,B");
    }
  }

  @Override
  Finding find(Sample lines) {
    Sample sample = lines.cut(options.separator);
    if (columns.size() == 1 && options.separator == null && sample.separator.isBlanks()) {
      sample = lines.cutBy(Separator.NONE);
    }
    if (sample.size() == 0) {
      return new Finding(sample, -1, sample.layout(-1), Collections.emptyList(), false);
    }
    if (!options.columns.stream().allMatch(ColumnNames::isPosition)) {
      return byChosenNames(sample);
    }
    if (Boolean.FALSE.equals(options.header)) {
      return byPosition(sample, -1, false);
    }
    int named = findNamedHeader(sample);
    if (named >= 0) {
      return options.columns.isEmpty() ? byNames(sample, named) : byPosition(sample, named, false);
    }
    int candidate = Headers.belowTitles(sample);
    if (hasSomeNames(sample, candidate) || Boolean.TRUE.equals(options.header)) {
      return byPosition(sample, candidate, false);
    }
    boolean guessed = mayGuessHeader && looksLikeHeader(sample, candidate);
    return byPosition(sample, guessed ? candidate : -1, guessed);
  }

  private int findNamedHeader(Sample sample) {
    IntPredicate hasAllNames =
        record ->
            columns.stream()
                .filter(JobColumn::isNeeded)
                .allMatch(column -> column.placesIn(sample.cells(record)).length > 0);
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

  /**
   * Returns whether known names stand in their usual places; fails on one that stands elsewhere.
   */
  private boolean hasSomeNames(Sample sample, int record) {
    List<String> cells = sample.cells(record);
    int[] places = placesByPosition();
    boolean found = false;
    for (int place = 0; place < cells.size(); place++) {
      String cell = cells.get(place);
      if (columns.stream().noneMatch(column -> column.answersTo(cell))
          || Headers.recurs(sample, record, cell)) {
        continue;
      }
      int column = ArrayUtils.indexOf(places, place);
      boolean inPlace = column >= 0 && columns.get(column).answersTo(cell);
      if (!inPlace && options.columns.isEmpty()) {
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

  private boolean looksLikeHeader(Sample sample, int record) {
    int[] places = placesByPosition();
    return Headers.hasNoDigit(sample, record)
        && IntStream.range(0, places.length)
            .anyMatch(
                column ->
                    columns.get(column).use == JobColumn.Use.KEY
                        && Headers.standsAboveNumbers(sample, record, places[column]));
  }

  private int[] placesByPosition() {
    return options.columns.isEmpty()
        ? IntStream.range(0, columns.size()).toArray()
        : Layout.parsePositions(String.join(",", options.columns));
  }

  private Finding byNames(Sample sample, int header) {
    List<String> cells = sample.cells(header);
    int[] places = new int[columns.size()];
    for (int i = 0; i < places.length; i++) {
      JobColumn column = columns.get(i);
      int[] found = column.isNeeded() ? column.placesIn(cells) : new int[] {-1};
      if (found.length > 1) {
        throw needsColumns(sample, header, "more than one column could be " + column.name());
      }
      places[i] = found[0];
    }
    return finding(sample, header, widthOf(sample, header), places, false);
  }

  private Finding byChosenNames(Sample sample) {
    if (Boolean.FALSE.equals(options.header)) {
      throw new WrongCallException("with --no-header, --columns takes positions, not names");
    }
    int header =
        Headers.first(
            sample,
            record ->
                options.columns.stream()
                    .allMatch(
                        name ->
                            ColumnNames.isPosition(name)
                                || Headers.placesOf(name, sample.cells(record)).length > 0));
    header = header < 0 ? Headers.belowTitles(sample) : header;
    sample.requireText(header + 1);
    List<String> cells = sample.cells(header);
    int[] places =
        options.columns.stream()
            .mapToInt(name -> ColumnNames.placeOf(name, cells, sample.file))
            .toArray();
    return finding(sample, header, widthOf(sample, header), places, false);
  }

  private Finding byPosition(Sample sample, int header, boolean guessed) {
    int[] places = placesByPosition();
    boolean chosen = !options.columns.isEmpty();
    int width = !chosen && absorbsWords(sample) ? 2 : widthOf(sample, header);
    if (chosen) {
      options.columns.forEach(
          position ->
              ColumnNames.placeOf(position, ColumnNames.of(sample, -1, width), sample.file));
    } else if (sample.withoutEmptyColumns(width, Math.max(header, 0)) > columns.size()) {
      int first =
          IntStream.range(0, sample.size())
              .filter(record -> sample.records.width(record) >= width)
              .findFirst()
              .orElse(0);
      sample.requireText(first + 1);
      throw needsColumns(
          sample,
          first,
          "the file has "
              + width
              + " columns ("
              + sample.separator
              + "), more than "
              + input
              + " takes");
    }
    return finding(
        sample, header, chosen ? width : Math.min(width, columns.size()), places, guessed);
  }

  private int widthOf(Sample sample, int header) {
    return header < 0
        ? sample.commonestWidth(0, columns.size())
        : sample.withoutEmptyColumns(sample.records.width(header), header);
  }

  private boolean absorbsWords(Sample sample) {
    return sample.separator.isBlanks()
        && columns.size() == 2
        && columns.stream().filter(column -> column.use == JobColumn.Use.KEY).count() == 1;
  }

  private Finding finding(Sample sample, int header, int width, int[] places, boolean guessed) {
    Layout layout = sample.layout(header);
    layout.places =
        IntStream.range(0, columns.size())
            .map(column -> columns.get(column).isNeeded() ? places[column] : -1)
            .toArray();
    layout.requiredWidth = Arrays.stream(layout.places).max().orElse(0) + 1;
    layout.width = Math.max(width, layout.requiredWidth);
    layout.datePlaces =
        IntStream.range(0, columns.size())
            .filter(column -> columns.get(column).use == JobColumn.Use.DATE)
            .map(layout::placeOf)
            .toArray();
    if (absorbsWords(sample) && layout.width == 2) {
      layout.absorbingPlace = 1 - layout.placeOf(columns.get(0).use == JobColumn.Use.KEY ? 0 : 1);
    }
    List<String> names = ColumnNames.of(sample, header, layout.width);
    for (int column = 0; header < 0 && column < places.length; column++) {
      if (places[column] < names.size()) {
        names.set(places[column], columns.get(column).name());
      }
    }
    layout.expectedNames = Headers.list(names);
    return new Finding(sample, header, layout, names, guessed);
  }

  private BadInputException needsColumns(Sample sample, int record, String cause) {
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

  private String names() {
    return columns.stream().map(JobColumn::name).collect(joining(", "));
  }
}

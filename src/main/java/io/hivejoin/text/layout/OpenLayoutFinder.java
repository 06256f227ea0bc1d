package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules for a file whose columns are whatever it has, and of which only the keys are known. */
public final class OpenLayoutFinder extends LayoutFinder {
  private static final Pattern USUAL_KEY_NAME =
      Pattern.compile("(?i)(.*[ _])?(id|key|name|code)|.*(编号|姓名|名称)");

  private final List<String> keys;
  private final List<String> named;
  private final boolean assumesHeader;

  /** Takes each key's name or position. A name says that the file has a header. */
  public OpenLayoutFinder(List<String> keys, ReadOptions options) {
    this(keys, options, false);
  }

  private OpenLayoutFinder(List<String> keys, ReadOptions options, boolean assumesHeader) {
    super(options);
    this.keys = new ArrayList<>(keys);
    this.assumesHeader = assumesHeader && !options.saysNoHeader();
    this.named =
        Stream.concat(keys.stream(), options.chosenColumns().stream())
            .filter(key -> !ColumnNames.isPosition(key))
            .collect(toList());
  }

  /** Returns the rules for a table that takes its columns' names from its files. */
  public static OpenLayoutFinder assumingHeader(ReadOptions options) {
    return new OpenLayoutFinder(Collections.emptyList(), options, true);
  }

  @Override
  boolean needsHeader() {
    return assumesHeader || super.needsHeader();
  }

  @Override
  boolean namesColumns(List<String> cells) {
    return named.stream().anyMatch(name -> Headers.placesOf(name, cells).length > 0);
  }

  @Override
  Finding find(Sample lines) {
    Sample cut = lines.cut();
    Sample sample = hasOneColumn(lines, cut) ? lines.cutBy(Separator.NONE) : cut;
    if (sample.size() == 0) {
      return Finding.ofEmptyFile(sample);
    }
    int header = findHeader(sample);
    refuseUnits(sample, header);
    FileColumns columns = FileColumns.of(sample, header, 0);
    int width = columns.width;
    Layout layout =
        columns
            .layout()
            .withWidth(
                width, width, header < 0 ? "" : Headers.list(columns.names.subList(0, width)));
    int[] keyPlaces =
        keys.stream()
            .mapToInt(
                key -> columns.placeOf(ColumnNames.placeOf(key, columns.names, sample.start.file)))
            .toArray();
    if (sample.separator.isBlanks() && width == 2 && keys.size() == 1 && keyPlaces[0] >= 0) {
      layout = layout.withAbsorbingPlace(1 - keyPlaces[0]);
    }
    if (columns.names.size() > width) {
      layout =
          layout.withPlaces(
              IntStream.range(0, columns.names.size()).map(columns::placeOf).toArray());
    }
    layout = layout.withNumberPlaces(columns.ofNumbers(Arrays.stream(keyPlaces)));
    return new Finding(sample, header, layout, columns.names, false);
  }

  private static void refuseUnits(Sample sample, int header) {
    if (header >= 0
        && !sample.options.saysHeader()
        && sample.below(header).anyMatch(record -> record == header + 1)
        && Headers.looksLikeUnits(sample, header + 1)) {
      throw new BadInputException(
          sample.where(header + 1)
              + "'"
              + sample.excerpt(header + 1)
              + "' looks like a second line of the header, such as units. Delete it, or say --header if it is a record");
    }
  }

  private boolean hasOneColumn(Sample lines, Sample cut) {
    if (lines.options.givenSeparator() != null) {
      return false;
    }
    if (keys.size() == 1 && !ColumnNames.isPosition(keys.get(0))) {
      return Separators.startsWithOnly(
          lines,
          cut,
          cell -> Headers.placesOf(keys.get(0), Collections.singletonList(cell)).length > 0);
    }
    return named.isEmpty()
        && Stream.concat(keys.stream(), lines.options.chosenColumns().stream())
            .allMatch("1"::equals)
        && Separators.isList(cut, needsHeader());
  }

  private int findHeader(Sample sample) {
    if (sample.options.saysNoHeader()) {
      return -1;
    }
    int candidate = Headers.belowTitles(sample);
    List<String> folderNames = new ArrayList<>(sample.start.folderValues.keySet());
    List<String> inHeader =
        named.stream()
            .filter(name -> Headers.placesOf(name, folderNames).length == 0)
            .collect(toList());
    if (!inHeader.isEmpty()) {
      int header = Headers.withNames(sample, inHeader);
      // The names that a file without a header gets are not a sign of one.
      if (header < 0
          && !sample.options.saysHeader()
          && inHeader.stream().allMatch(key -> key.matches("c[0-9]+"))) {
        return noHeader(sample, candidate);
      }
      return header < 0 ? candidate : header;
    }
    if (sample.options.saysHeader()) {
      return candidate;
    }
    return assumesHeader || !named.isEmpty()
        ? assumed(sample, candidate)
        : noHeader(sample, candidate);
  }

  private static int assumed(Sample sample, int first) {
    sample.requireText(first + 1);
    if (Headers.looksLikeData(sample, first)) {
      throw new WrongCallException(
          sample.where(first)
              + "'"
              + sample.excerpt(first)
              + "' looks like data, not like the names of columns. Say --header or --no-header");
    }
    return first;
  }

  private static int noHeader(Sample sample, int first) {
    boolean looksLikeHeader =
        Headers.hasNoDigit(sample, first)
            && IntStream.range(0, sample.records.width(first))
                .anyMatch(
                    place ->
                        USUAL_KEY_NAME.matcher(sample.cell(first, place)).matches()
                            || Headers.standsAbove(
                                sample,
                                first,
                                place,
                                value -> value.chars().anyMatch(Character::isDigit)));
    if (looksLikeHeader) {
      throw new WrongCallException(
          sample.where(first)
              + "'"
              + sample.excerpt(first)
              + "' looks like a header, but no column is given by name. Say --header or --no-header");
    }
    return -1;
  }
}

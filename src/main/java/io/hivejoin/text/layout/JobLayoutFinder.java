package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** The rules for a job's input, whose columns are known beforehand. */
public final class JobLayoutFinder extends LayoutFinder {
  private final String input;
  private final List<JobColumn> columns;
  private final List<String> chosen;
  private final JobHeaders headers;
  private final boolean mayGuessHeader;

  /**
   * Only a job's first input may guess: in a lookup, a header read as data just matches nothing.
   */
  public JobLayoutFinder(
      String input, List<JobColumn> columns, ReadOptions options, boolean mayGuessHeader) {
    super(options);
    this.input = input;
    this.columns = new ArrayList<>(columns);
    this.chosen = options.chosenColumns();
    this.headers = new JobHeaders(input, this.columns);
    this.mayGuessHeader = mayGuessHeader;
    if (chosen.size() > columns.size()
        || (!chosen.isEmpty()
            && columns.stream().skip(chosen.size()).anyMatch(JobColumn::isNeeded))) {
      throw new WrongCallException(
          "--columns for "
              + input
              + " takes one name or position for each of: "
              + headers.names()
              + ". To set it for one input only, write --columns INPUT=A,B");
    }
  }

  /** Returns rules that refuse no header, and find one only if it names all needed columns. */
  public LayoutFinder askingForNames(ReadOptions options) {
    return new LayoutFinder(options) {
      @Override
      boolean namesColumns(List<String> cells) {
        return JobLayoutFinder.this.namesColumns(cells);
      }

      @Override
      Finding find(Sample lines) {
        Sample sample = lines.cut();
        int header = sample.size() == 0 ? -1 : headers.withAllNames(sample);
        return new Finding(sample, header, lines.layout(-1), Collections.emptyList(), false);
      }
    };
  }

  @Override
  boolean namesColumns(List<String> cells) {
    return cells.stream().anyMatch(headers::isName)
        || chosenNames().stream().anyMatch(name -> Headers.placesOf(name, cells).length > 0);
  }

  @Override
  Finding find(Sample lines) {
    return findIn(cut(lines));
  }

  Sample cut(Sample lines) {
    Sample cut = lines.cut();
    if (columns.size() > 1 || lines.options.givenSeparator() != null || cut.size() == 0) {
      return cut;
    }
    boolean oneColumn =
        Separators.startsWithOnly(lines, cut, headers::isName)
            || (cut.separator.isBlanks()
                && chosen.isEmpty()
                && Headers.first(cut, record -> namesColumns(cut.cells(record))) < 0);
    return oneColumn ? lines.cutBy(Separator.NONE) : cut;
  }

  Finding findIn(Sample sample) {
    if (sample.size() == 0) {
      return Finding.ofEmptyFile(sample);
    }
    if (!chosenNames().isEmpty()) {
      return byChosenNames(sample);
    }
    if (sample.options.saysNoHeader()) {
      return byPosition(sample, -1, false);
    }
    int named = headers.withAllNames(sample);
    if (named >= 0) {
      return chosen.isEmpty() ? byNames(sample, named) : byPosition(sample, named, false);
    }
    int candidate = Headers.belowTitles(sample);
    int[] places = placesByPosition(FileColumns.of(sample, -1, columns.size()));
    if (headers.hasSomeNames(sample, candidate, places) || sample.options.saysHeader()) {
      return byPosition(sample, candidate, false);
    }
    boolean guessed = mayGuessHeader && headers.looksLikeHeader(sample, candidate, places);
    return byPosition(sample, guessed ? candidate : -1, guessed);
  }

  private List<String> chosenNames() {
    return chosen.stream().filter(name -> !ColumnNames.isPosition(name)).collect(toList());
  }

  /** Where the file is too narrow, the columns that its folders name take no position in it. */
  private int[] placesByPosition(FileColumns file) {
    if (!chosen.isEmpty()) {
      return Layout.parsePositions(String.join(",", chosen));
    }
    List<String> ofFolders = file.names.subList(file.width, file.names.size());
    int[] places = new int[columns.size()];
    int next = 0;
    for (int column = 0; column < places.length; column++) {
      int[] found = columns.get(column).placesIn(ofFolders);
      places[column] =
          file.width < columns.size() && found.length == 1
              ? Layout.placeOfConstant(found[0])
              : next++;
    }
    return places;
  }

  private Finding byNames(Sample sample, int header) {
    FileColumns file = FileColumns.of(sample, header, 0);
    int[] places =
        Arrays.stream(headers.match(file.names, sample, header)).map(file::placeOf).toArray();
    return finding(sample, header, file, places, false);
  }

  private Finding byChosenNames(Sample sample) {
    if (sample.options.saysNoHeader()) {
      throw new WrongCallException("with --no-header, --columns takes positions, not names");
    }
    int named = Headers.withNames(sample, chosenNames());
    int header = named < 0 ? Headers.belowTitles(sample) : named;
    sample.requireText(header + 1);
    FileColumns file = FileColumns.of(sample, header, 0);
    return finding(sample, header, file, chosenPlaces(sample, file), false);
  }

  private int[] chosenPlaces(Sample sample, FileColumns file) {
    return chosen.stream()
        .mapToInt(name -> file.placeOf(ColumnNames.placeOf(name, file.names, sample.start.file)))
        .toArray();
  }

  private Finding byPosition(Sample sample, int header, boolean guessed) {
    FileColumns file = FileColumns.of(sample, header, columns.size());
    if (!chosen.isEmpty()) {
      return finding(sample, header, file, chosenPlaces(sample, file), guessed);
    }
    int[] places = placesByPosition(file);
    int room = (int) Arrays.stream(places).filter(place -> place >= 0).count();
    int width = absorbsWords(sample) && room == 2 ? 2 : file.width;
    if (sample.withoutEmptyColumns(width, Math.max(header, 0)) > room) {
      int first =
          sample
              .below(-1)
              .filter(record -> sample.records.width(record) >= width)
              .findFirst()
              .orElse(0);
      sample.requireText(first + 1);
      throw headers.needsColumns(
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
        sample, header, new FileColumns(sample, header, Math.min(width, room)), places, guessed);
  }

  private boolean absorbsWords(Sample sample) {
    return sample.separator.isBlanks()
        && columns.size() == 2
        && used(JobColumn.Use.KEY).count() == 1;
  }

  private IntStream used(JobColumn.Use use) {
    return IntStream.range(0, columns.size()).filter(column -> columns.get(column).use == use);
  }

  private Finding finding(
      Sample sample, int header, FileColumns file, int[] found, boolean guessed) {
    int[] places =
        IntStream.range(0, columns.size())
            .map(column -> columns.get(column).isNeeded() ? found[column] : Layout.NOWHERE)
            .toArray();
    int needed = Math.max(0, Arrays.stream(places).max().orElse(0) + 1);
    int width = Math.max(file.width, needed);
    List<String> names = new FileColumns(sample, header, width).names;
    for (int column = 0; header < 0 && column < found.length; column++) {
      if (found[column] >= 0 && found[column] < width) {
        names.set(found[column], columns.get(column).name());
      }
    }
    // A record may lack the last columns, if they are declared as unused.
    int required = Math.max(needed, width - (int) used(JobColumn.Use.UNUSED).count());
    int[] datePlaces = used(JobColumn.Use.DATE).map(column -> places[column]).toArray();
    int[] keyPlaces = used(JobColumn.Use.KEY).map(column -> places[column]).toArray();
    Layout layout =
        file.layout()
            .withPlaces(places)
            .withWidth(width, required, Headers.list(names.subList(0, width)))
            .withDatePlaces(datePlaces)
            .withNumberPlaces(
                ArrayUtils.addAll(file.ofNumbers(Arrays.stream(keyPlaces)), datePlaces));
    if (absorbsWords(sample) && width == 2 && keyPlaces[0] >= 0) {
      layout = layout.withAbsorbingPlace(1 - keyPlaces[0]);
    }
    return new Finding(sample, header, layout, names, guessed);
  }
}

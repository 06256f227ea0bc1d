package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import java.util.ArrayList;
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

  /** Takes each key's name or position. A name says that the file has a header. */
  public OpenLayoutFinder(List<String> keys, ReadOptions options) {
    super(options);
    this.keys = new ArrayList<>(keys);
  }

  @Override
  Finding find(Sample lines) {
    boolean onlyTheKey =
        keys.size() == 1
            && lines.size() > 0
            && !ColumnNames.isPosition(keys.get(0))
            && lines.cell(0, 0).equalsIgnoreCase(keys.get(0));
    Sample sample =
        lines.cut(onlyTheKey && options.separator == null ? Separator.NONE : options.separator);
    if (sample.size() == 0) {
      return new Finding(sample, -1, sample.layout(-1), Collections.emptyList(), false);
    }
    int header = findHeader(sample);
    Layout layout = sample.layout(header);
    layout.width =
        header < 0
            ? sample.commonestWidth(0, 0)
            : sample.withoutEmptyColumns(sample.records.width(header), header);
    List<String> names = ColumnNames.of(sample, header, layout.width);
    layout.expectedNames = header < 0 ? "" : Headers.list(names);
    for (String key : keys) {
      int place = ColumnNames.placeOf(key, names, sample.file);
      layout.requiredWidth = Math.max(layout.requiredWidth, place + 1);
      if (sample.separator.isBlanks() && layout.width == 2 && keys.size() == 1) {
        layout.absorbingPlace = 1 - place;
      }
    }
    return new Finding(sample, header, layout, names, false);
  }

  private int findHeader(Sample sample) {
    if (Boolean.FALSE.equals(options.header)) {
      return -1;
    }
    List<String> named =
        Stream.concat(keys.stream(), options.columns.stream())
            .filter(key -> !ColumnNames.isPosition(key))
            .collect(toList());
    int candidate = Headers.belowTitles(sample);
    if (!named.isEmpty()) {
      int header =
          Headers.first(
              sample,
              record ->
                  named.stream()
                      .allMatch(key -> Headers.placesOf(key, sample.cells(record)).length > 0));
      // The names that a file without a header gets are not a sign of one.
      if (header < 0
          && options.header == null
          && named.stream().allMatch(key -> key.matches("c[0-9]+"))) {
        return noHeader(sample, candidate);
      }
      return header < 0 ? candidate : header;
    }
    return Boolean.TRUE.equals(options.header) ? candidate : noHeader(sample, candidate);
  }

  private int noHeader(Sample sample, int first) {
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

package io.hivejoin.text.layout;

import io.hivejoin.text.Layout;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The columns of a file: its fields, and then those that its folders name. They count from 0. */
final class FileColumns {
  final int width;
  final List<String> names = new ArrayList<>();
  private final Sample sample;
  private final int header;
  private final List<String> constants = new ArrayList<>();

  /** Takes the header's record, or -1, and the number of fields. */
  FileColumns(Sample sample, int header, int width) {
    this.sample = sample;
    this.header = header;
    this.width = width;
    List<String> cells = header < 0 ? Collections.emptyList() : Headers.namesIn(sample, header);
    for (int place = 0; place < width; place++) {
      boolean named = place < cells.size() && !cells.get(place).isEmpty();
      names.add(named ? cells.get(place) : "c" + (place + 1));
    }
    sample.start.folderValues.forEach(
        (name, value) -> {
          if (Headers.placesOf(name, names).length == 0) {
            names.add(name);
            constants.add(value);
          }
        });
  }

  /** Takes the width from the header, or else from the records. */
  static FileColumns of(Sample sample, int header, int preferredWidth) {
    return new FileColumns(
        sample,
        header,
        header < 0
            ? sample.commonestWidth(preferredWidth)
            : sample.withoutEmptyColumns(Headers.namesIn(sample, header).size(), header));
  }

  /** Returns the names that a record would give the columns, if it were the header. */
  static List<String> namesBy(Sample sample, int record) {
    return new FileColumns(sample, record, Headers.namesIn(sample, record).size()).names;
  }

  int placeOf(int column) {
    return column < width ? column : Layout.placeOfConstant(column - width);
  }

  /** Returns those of some places that hold numbers or dates. */
  int[] ofNumbers(IntStream places) {
    return places
        .filter(place -> place >= 0 && sample.hasNumbersOrDatesBelow(header, place))
        .toArray();
  }

  Layout layout() {
    return sample.layout(header).withConstants(constants);
  }
}

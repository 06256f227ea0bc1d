package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Limits;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the column that a user means by a name or a position. */
public final class ColumnNames {
  private ColumnNames() {}

  static boolean isPosition(String reference) {
    return reference.matches("[0-9]{1,9}");
  }

  /** Returns the place, from 0, of a column among the names of a file's columns. */
  public static int placeOf(String reference, List<String> names, String file) {
    int[] named = Headers.placesOf(reference, names);
    if (named.length == 1) {
      return named[0];
    }
    int position = isPosition(reference) ? Integer.parseInt(reference) : 0;
    if (position >= 1 && position <= names.size()) {
      return position - 1;
    }
    throw new WrongCallException(
        named.length > 1
            ? file
                + " has more than one column '"
                + Excerpt.of(reference)
                + "'; choose one by its position, with --header"
            : file
                + " has no column '"
                + Excerpt.of(reference)
                + "'; its columns are: "
                + Headers.list(names));
  }

  /**
   * Returns the names in a header (-1 for none), with {@code c1}, {@code c2}, … where there is
   * none.
   */
  static List<String> of(Sample sample, int header, int width) {
    return IntStream.range(0, width)
        .mapToObj(
            place ->
                header < 0 || sample.cell(header, place).isEmpty()
                    ? "c" + (place + 1)
                    : sample.cell(header, place))
        .collect(toList());
  }

  /** Returns the columns of an empty file: just those that the references need. */
  public static List<String> implied(List<String> references) {
    int width =
        references.stream()
            .filter(ColumnNames::isPosition)
            .mapToInt(Integer::parseInt)
            .filter(position -> position <= Limits.COLUMNS)
            .max()
            .orElse(0);
    return Stream.concat(
            IntStream.rangeClosed(1, width).mapToObj(position -> "c" + position),
            references.stream().filter(name -> !isPosition(name)))
        .distinct()
        .collect(toList());
  }
}

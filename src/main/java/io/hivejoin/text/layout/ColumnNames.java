package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Invisibles;
import io.hivejoin.text.Limits;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the column that a user means by a name or a position. */
public final class ColumnNames {
  private static final Splitter WORDS =
      Splitter.onPattern("[^\\p{L}\\p{M}\\p{Nd}_]+").omitEmptyStrings();

  private ColumnNames() {}

  static boolean isPosition(String reference) {
    return reference.matches("[0-9]{1,9}");
  }

  /** Returns the place, from 0, of a column among the names of a file's columns. */
  public static int placeOf(String reference, List<String> names, String file) {
    int[] named = Headers.placesOf(reference, names);
    int position = isPosition(reference) ? Integer.parseInt(reference) : 0;
    boolean placed = position >= 1 && position <= names.size();
    if (placed && named.length > 0 && named[0] != position - 1) {
      throw new WrongCallException(
          file
              + ": "
              + reference
              + " is both a position and the name of column "
              + (named[0] + 1)
              + ". Say "
              + (isPosition(names.get(position - 1))
                  ? "c" + position
                  : "'" + Excerpt.of(names.get(position - 1)) + "'")
              + " for the one, or c"
              + (named[0] + 1)
              + " for the other");
    }
    if (named.length == 1) {
      return named[0];
    }
    if (named.length == 0 && reference.matches("c[1-9][0-9]{0,8}")) {
      position = Integer.parseInt(reference.substring(1));
      placed = position <= names.size() && isPosition(names.get(position - 1));
    }
    if (placed) {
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

  /** Returns a column's name for HiveQL: in lower case, with one _ for blanks and punctuation. */
  static String forHive(String name) {
    return String.join("_", WORDS.split(Invisibles.asSeen(name).toLowerCase(Locale.ROOT)));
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

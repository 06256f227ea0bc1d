package io.hivejoin.run.input;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Limits;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.ColumnNames;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One input of {@code join}, with its files aligned by their headers. Columns count from 0. */
public final class JoinSide {
  private final Input input;
  private final List<String> names;
  private final int[] keys;
  private final int[] shown;

  private JoinSide(Input input, List<String> names, int[] keys, int[] shown) {
    this.input = input;
    this.names = names;
    this.keys = keys;
    this.shown = shown;
  }

  public static JoinSide bind(
      Binder binder, String side, String path, List<String> keys, ReadOptions reading) {
    Input found = binder.bind(side, path, "join_" + side, new OpenLayoutFinder(keys, reading));
    Map<String, String> nameByIdentity = new LinkedHashMap<>();
    found
        .parts()
        .forEach(
            part ->
                placesByIdentity(part)
                    .forEach(
                        (identity, place) ->
                            nameByIdentity.putIfAbsent(
                                identity, part.finding().names().get(place))));
    if (nameByIdentity.size() > Limits.COLUMNS) {
      throw new BadInputException(
          path + ": its files together have more than the limit of 4,096 columns");
    }
    List<String> names =
        nameByIdentity.isEmpty()
            ? ColumnNames.implied(
                Stream.concat(keys.stream(), reading.chosenColumns().stream()).toList())
            : List.copyOf(nameByIdentity.values());
    Input aligned =
        found.withParts(
            found.parts().stream()
                .map(
                    part -> {
                      Map<String, Integer> places = placesByIdentity(part);
                      return new Input.Part(
                          part.file(),
                          part.finding(),
                          part.layout()
                              .withPlaces(
                                  nameByIdentity.keySet().stream()
                                      .mapToInt(identity -> places.getOrDefault(identity, -1))
                                      .toArray()));
                    })
                .toList());
    ToIntFunction<String> columnOf = reference -> ColumnNames.placeOf(reference, names, path);
    return new JoinSide(
        aligned,
        names,
        keys.stream().mapToInt(columnOf).toArray(),
        reading.chosenColumns().isEmpty()
            ? IntStream.range(0, names.size()).toArray()
            : reading.chosenColumns().stream().mapToInt(columnOf).toArray());
  }

  /**
   * A column is the same in two files if it has the same name, and as many of that name before it.
   */
  private static Map<String, Integer> placesByIdentity(Input.Part part) {
    Map<String, Integer> places = new LinkedHashMap<>();
    Map<String, Integer> seen = new HashMap<>();
    for (String name : part.finding().names()) {
      String plain = name.toLowerCase(Locale.ROOT);
      places.put(seen.merge(plain, 1, Integer::sum) + ":" + plain, places.size());
    }
    return places;
  }

  public Input input() {
    return input;
  }

  public int[] keys() {
    return keys.clone();
  }

  /** Returns the columns that may go into the result. */
  public int[] shown() {
    return shown.clone();
  }

  public String nameOf(int column) {
    return names.get(column);
  }

  public boolean hasHeader() {
    return input.parts().stream().anyMatch(part -> !part.finding().skipped().isEmpty());
  }
}

package io.hivejoin.run.input;

import com.google.common.collect.Lists;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.Alignment;
import io.hivejoin.text.layout.ColumnNames;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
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
    List<Input.Part> parts = found.parts();
    Alignment alignment =
        new Alignment(
            Lists.transform(parts, part -> part.file().name()),
            Lists.transform(parts, Input.Part::finding),
            UnaryOperator.identity());
    boolean empty = alignment.names().isEmpty();
    List<String> names =
        empty
            ? ColumnNames.implied(
                Stream.concat(keys.stream(), reading.chosenColumns().stream()).toList())
            : alignment.names();
    int[] all = IntStream.range(0, alignment.names().size()).toArray();
    Input aligned =
        found.withParts(
            IntStream.range(0, parts.size())
                .mapToObj(
                    file ->
                        new Input.Part(
                            parts.get(file).file(),
                            parts.get(file).finding(),
                            alignment.layoutOf(file, all)))
                .toList());
    ToIntFunction<String> columnOf =
        empty ? reference -> ColumnNames.placeOf(reference, names, path) : alignment::columnOf;
    return new JoinSide(
        aligned,
        names,
        keys.stream().mapToInt(columnOf).toArray(),
        reading.chosenColumns().isEmpty()
            ? IntStream.range(0, names.size()).toArray()
            : reading.chosenColumns().stream().mapToInt(columnOf).toArray());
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
    return input.parts().stream().anyMatch(part -> part.finding().hasHeader());
  }
}

package io.hivejoin.run.input;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import io.hivejoin.text.DecimalMark;
import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.Separator;
import io.hivejoin.text.layout.Alignment;
import io.hivejoin.text.layout.ColumnNames;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One input of {@code join} or {@code diff}, with its files aligned by their headers. Columns count
 * from 0.
 */
public final class JoinSide {
  private final Input input;
  private final List<String> names;
  private final int[] keys;
  private final int[] shown;
  private final ReadOptions reading;

  private JoinSide(Input input, List<String> names, int[] keys, int[] shown, ReadOptions reading) {
    this.reading = reading;
    this.input = input;
    this.names = names;
    this.keys = keys;
    this.shown = shown;
  }

  /** The side's table is named after it and its job, as in {@code join_left}. */
  public static JoinSide bind(
      Binder binder, String job, String side, String path, List<String> keys) {
    ReadOptions reading = binder.reading(side);
    Input found = binder.bind(side, path, job + "_" + side, new OpenLayoutFinder(keys, reading));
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
            : reading.chosenColumns().stream().mapToInt(columnOf).toArray(),
        reading);
  }

  public Input input() {
    return input;
  }

  public int[] keys() {
    return keys.clone();
  }

  /** Returns what HiveQL calls the keys. */
  public List<String> keyAliases() {
    return IntStream.rangeClosed(1, keys.length).mapToObj(key -> "key" + key).toList();
  }

  /** Returns the expressions that take the keys from a record. */
  public List<String> keyFields() {
    return Arrays.stream(keys)
        .mapToObj(key -> "hj_field(record, layout, " + (key + 1) + ")")
        .toList();
  }

  /** Returns the keys for a SELECT; if {@code loose}, in the form that their near misses share. */
  public String keyColumns(boolean loose) {
    return Streams.zip(
            keyFields().stream(),
            keyAliases().stream(),
            (field, alias) -> (loose ? "hj_loose(" + field + ")" : field) + " AS " + alias)
        .collect(Collectors.joining(", "));
  }

  /** Returns this side with empty strings as NULL, if the other cannot tell the two apart. */
  public JoinSide comparableWith(JoinSide other) {
    if (other.input.parts().stream().noneMatch(part -> part.file().originalTypes().isEmpty())) {
      return this;
    }
    List<Input.Part> parts =
        input.parts().stream()
            .map(
                part ->
                    new Input.Part(
                        part.file(),
                        part.finding(),
                        part.layout().withEmptyText(Layout.EmptyText.NOTHING)))
            .toList();
    return new JoinSide(input.withParts(parts), names, keys, shown, reading);
  }

  /** Returns whether {@code 9,50} is a number here. */
  public boolean hasDecimalCommas() {
    return reading.givenMark() == null
        ? input.parts().stream()
            .anyMatch(part -> part.layout().separator().equals(Separator.SEMICOLON))
        : reading.givenMark() == DecimalMark.COMMA;
  }

  /** Returns the columns that may go into the result. */
  public int[] shown() {
    return shown.clone();
  }

  public List<String> shownNames() {
    return Arrays.stream(shown).mapToObj(names::get).toList();
  }

  public String nameOf(int column) {
    return names.get(column);
  }

  public boolean hasHeader() {
    return input.parts().stream().anyMatch(part -> part.finding().hasHeader());
  }
}

package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** A column that a job expects in an input. */
public final class JobColumn {
  /** What the job does with a column. */
  public enum Use {
    KEY,
    VALUE,
    DATE,
    UNUSED
  }

  private final List<String> names;
  private final Set<String> plainNames;
  final Use use;

  /** Takes the column's name, followed by its synonyms. */
  public JobColumn(List<String> names, Use use) {
    this.names = new ArrayList<>(names);
    this.plainNames = names.stream().map(Headers::plain).collect(toSet());
    this.use = use;
  }

  public String name() {
    return names.get(0);
  }

  public boolean isKey() {
    return use == Use.KEY;
  }

  boolean isNeeded() {
    return use != Use.UNUSED;
  }

  boolean isNamed(String cell) {
    return Headers.plain(name()).equals(Headers.plain(cell));
  }

  boolean answersTo(String cell) {
    return plainNames.contains(Headers.plain(cell)) || ColumnNames.forHive(cell).equals(name());
  }

  /** Returns the places in a header with this column's name, or else with its synonyms. */
  int[] placesIn(List<String> header) {
    int[] named =
        IntStream.range(0, header.size()).filter(place -> isNamed(header.get(place))).toArray();
    return named.length > 0
        ? named
        : IntStream.range(0, header.size()).filter(place -> answersTo(header.get(place))).toArray();
  }
}

package io.hivejoin.text.value;

import static java.util.Objects.requireNonNull;

import java.util.EnumMap;
import java.util.Map;

/** The first value of each sort that a column has shown. */
final class Sightings<S extends Enum<S>> {
  private final Map<S, Example> first;

  Sightings(Class<S> sorts) {
    first = new EnumMap<>(sorts);
  }

  void note(S sort, Cell cell) {
    if (!first.containsKey(sort)) {
      first.put(sort, cell.example());
    }
  }

  boolean has(S sort) {
    return first.containsKey(sort);
  }

  Example get(S sort) {
    return requireNonNull(first.get(sort));
  }

  void addLater(Sightings<S> later) {
    later.first.forEach(first::putIfAbsent);
  }
}

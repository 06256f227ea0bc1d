package io.hivejoin.run.builtin;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.hivejoin.run.input.JoinSide;
import io.hivejoin.text.Invisibles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The columns that {@code diff} compares, and those that have no partner. Keys are neither.
 *
 * @param inOld for each of the names, its column in the old side, from 0
 */
record PairedColumns(
    List<String> names,
    List<Integer> inOld,
    List<Integer> inNew,
    List<String> onlyInOld,
    List<String> onlyInNew) {

  /** Names pair as they do among the files of a folder. */
  static PairedColumns of(JoinSide older, JoinSide newer) {
    PairedColumns paired =
        new PairedColumns(
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    Map<String, Integer> unpaired = valuesOf(newer);
    valuesOf(older)
        .forEach(
            (identity, column) -> {
              Integer partner = unpaired.remove(identity);
              if (partner == null) {
                paired.onlyInOld.add(older.nameOf(column));
              } else {
                paired.names.add(older.nameOf(column));
                paired.inOld.add(column);
                paired.inNew.add(partner);
              }
            });
    unpaired.values().forEach(column -> paired.onlyInNew.add(newer.nameOf(column)));
    return paired;
  }

  private static Map<String, Integer> valuesOf(JoinSide side) {
    Map<String, Integer> columns = new LinkedHashMap<>();
    Multiset<String> seen = HashMultiset.create();
    for (int column : ArrayUtils.removeElements(side.shown(), side.keys())) {
      String plain = Invisibles.asSeen(side.nameOf(column)).toLowerCase(Locale.ROOT);
      columns.put(seen.add(plain, 1) + ":" + plain, column);
    }
    return columns;
  }
}

package io.hivejoin.text.layout;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Invisibles;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** The columns of several files as one table. A file that lacks a column has NULLs in it. */
public final class Alignment {
  private final List<String> files;
  private final List<Finding> findings;
  private final List<String> names = new ArrayList<>();
  // For each file, the table's column that each of its own is.
  private final List<int[]> columnsByFile = new ArrayList<>();

  /**
   * A column is the same in two files if it has the same name, and as many of that name before it.
   *
   * @param naming turns the names of a file's columns into those that the table shows
   */
  public Alignment(List<String> files, List<Finding> findings, UnaryOperator<List<String>> naming) {
    this.files = files;
    this.findings = findings;
    Map<String, Integer> columnByIdentity = new HashMap<>();
    for (Finding finding : findings) {
      List<String> own = naming.apply(finding.names());
      Map<String, Integer> seen = new HashMap<>();
      int[] columns = new int[own.size()];
      int before = names.size();
      for (int index = 0; index < columns.length; index++) {
        String plain = Invisibles.asSeen(own.get(index)).toLowerCase(Locale.ROOT);
        String identity = seen.merge(plain, 1, Integer::sum) + ":" + plain;
        columns[index] = columnByIdentity.computeIfAbsent(identity, first -> names.size());
        if (columns[index] == names.size()) {
          names.add(own.get(index));
        }
      }
      String file = files.get(columnsByFile.size());
      if (before > 0 && columns.length > 0 && names.size() - before == columns.length) {
        throw new BadInputException(
            file
                + ": its header ("
                + Headers.list(own)
                + ") has no name in common with the files before it ("
                + Headers.list(names.subList(0, before))
                + "). Give it their header, or move it out of the folder");
      }
      if (names.size() > Limits.COLUMNS) {
        throw new BadInputException(
            file + ": the files up to this one have more than the limit of 4,096 columns");
      }
      columnsByFile.add(columns);
    }
  }

  /** Returns names that are unique and fit for HiveQL. */
  public static List<String> namesForHive(List<String> names) {
    Set<String> unique = new LinkedHashSet<>();
    for (String name : names) {
      String plain =
          StringUtils.defaultIfEmpty(ColumnNames.forHive(name), "c" + (unique.size() + 1));
      int copy = 1;
      while (!unique.add(copy == 1 ? plain : plain + "_" + copy)) {
        copy++;
      }
    }
    return new ArrayList<>(unique);
  }

  public List<String> names() {
    return Collections.unmodifiableList(names);
  }

  /** Returns the column that a user means. A position must be the same column in each file. */
  public int columnOf(String reference) {
    int column = -1;
    String holder = "";
    for (int file = 0; file < files.size(); file++) {
      List<String> own = findings.get(file).names();
      boolean has =
          ColumnNames.isPosition(reference)
              ? !own.isEmpty()
              : Headers.placesOf(reference, own).length > 0;
      if (has) {
        int here = columnsByFile.get(file)[ColumnNames.placeOf(reference, own, files.get(file))];
        if (column >= 0 && here != column) {
          throw new BadInputException(
              "position "
                  + reference
                  + " is '"
                  + Excerpt.of(names.get(column))
                  + "' in "
                  + holder
                  + ", but '"
                  + Excerpt.of(names.get(here))
                  + "' in "
                  + files.get(file)
                  + ". Choose the column by its name, or give the files the same header");
        }
        holder = column < 0 ? files.get(file) : holder;
        column = here;
      }
    }
    return column >= 0 ? column : ColumnNames.placeOf(reference, names, files.get(0));
  }

  /** Returns the layout that reads a file as some of the table's columns. */
  public Layout layoutOf(int file, int[] columns) {
    Layout own = findings.get(file).layout();
    int[] places = new int[names.size()];
    Arrays.fill(places, Layout.NOWHERE);
    int[] held = columnsByFile.get(file);
    for (int index = 0; index < held.length; index++) {
      places[held[index]] = own.placeOf(index);
    }
    return own.withPlaces(Arrays.stream(columns).map(column -> places[column]).toArray());
  }
}

package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.ColumnType;
import io.hivejoin.text.DecimalMark;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.TypedColumn;
import io.hivejoin.text.value.Spellings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The rules for a table that declares its columns' types: those of a job, and how numbers look. */
public final class TypedLayoutFinder extends LayoutFinder {
  private final JobLayoutFinder places;
  private final Map<String, ColumnType> types;

  /** Takes the types in the order of the columns that {@code places} finds. */
  public TypedLayoutFinder(
      JobLayoutFinder places, Map<String, ColumnType> types, ReadOptions options) {
    super(options);
    this.places = places;
    this.types = new LinkedHashMap<>(types);
  }

  @Override
  boolean namesColumns(List<String> cells) {
    return places.namesColumns(cells);
  }

  @Override
  Finding find(Sample lines) {
    Sample sample = places.cut(lines);
    Finding found = places.findIn(sample);
    if (!found.isEmpty() && !found.hasHeader() && !sample.options.saysNoHeader()) {
      refuseNamesAsData(sample, Headers.belowTitles(sample));
    }
    List<TypedColumn> columns = new ArrayList<>();
    types.forEach(
        (name, type) -> {
          int place = found.layout().placeOf(columns.size());
          DecimalMark mark =
              type.isNumber() ? markAt(sample, found.header(), place) : DecimalMark.PLAIN;
          columns.add(new TypedColumn(name, type, mark, sample.options.givenDateFormat()));
        });
    return found.withLayout(found.layout().withTypes(columns));
  }

  private void refuseNamesAsData(Sample sample, int first) {
    if (Headers.hasNoDigit(sample, first) && namesColumns(sample.cells(first))) {
      throw new BadInputException(
          sample.where(first)
              + "'"
              + sample.excerpt(first)
              + "' has a column's name, which is also a value below. Say --header or --no-header");
    }
  }

  private static DecimalMark markAt(Sample sample, int header, int place) {
    DecimalMark given = sample.options.givenMark();
    return given != null
        ? given
        : Spellings.markOf(sample.valuesBelow(header, place).collect(toList()), sample.separator);
  }
}

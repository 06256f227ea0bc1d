package io.hivejoin.testing;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import io.hivejoin.report.TerminalTable;
import io.hivejoin.run.output.RowFiles;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The rows that a statement gave, as text with null for NULL, and the types of their columns. */
public record ResultTable(
    List<String> columns, List<String> types, List<List<@Nullable String>> rows) {
  static final ResultTable NONE = new ResultTable(List.of(), List.of(), List.of());
  private static final int SHOWN_ROWS = 40;

  static ResultTable of(RowFiles files) {
    try (Stream<List<@Nullable String>> all = files.stream()) {
      return new ResultTable(List.copyOf(files.columns()), files.types, all.toList());
    }
  }

  /** Returns the rows with each value in the Java type of its column. */
  public List<List<@Nullable Object>> values() {
    return rows.stream().map(this::valuesOf).toList();
  }

  private List<@Nullable Object> valuesOf(List<@Nullable String> row) {
    List<@Nullable Object> values = new ArrayList<>();
    for (String text : row) {
      values.add(text == null ? null : Values.of(text, types.get(values.size())).orElse(text));
    }
    return values;
  }

  /** Says how these rows differ from the expected ones, in any order. Values compare by type. */
  public Optional<String> differenceFrom(TextTable expected) {
    List<String> names = expected.header.stream().map(ResultTable::lower).toList();
    if (!names.equals(columns.stream().map(ResultTable::lower).toList())) {
      return Optional.of("the columns are " + columns + ", not " + expected.header);
    }
    ListMultimap<List<@Nullable Object>, List<@Nullable String>> missing =
        LinkedListMultimap.create();
    expected.rows.forEach(row -> missing.put(valuesOf(row), row));
    List<List<@Nullable String>> lines = new ArrayList<>();
    for (List<@Nullable String> row : rows) {
      List<List<@Nullable String>> same = missing.get(valuesOf(row));
      if (same.isEmpty()) {
        lines.add(line("unexpected", row));
      } else {
        same.remove(0);
      }
    }
    int unexpected = lines.size();
    missing.values().forEach(row -> lines.add(line("missing", row)));
    // A wrong row then stands next to the one that it should have been.
    lines.sort(Comparator.comparing(line -> line.subList(1, line.size()).toString()));
    return lines.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "the rows differ: %d missing, %d unexpected, %d as expected\n%s"
                .formatted(missing.size(), unexpected, rows.size() - unexpected, aligned(lines)));
  }

  /** Says the same, and else where the order first differs. */
  public Optional<String> differenceInOrderFrom(TextTable expected) {
    return differenceFrom(expected).or(() -> firstOutOfPlace(expected));
  }

  private Optional<String> firstOutOfPlace(TextTable expected) {
    for (int row = 0; row < rows.size(); row++) {
      if (!valuesOf(rows.get(row)).equals(valuesOf(expected.rows.get(row)))) {
        return Optional.of(
            "the rows are right, but their order differs from row "
                + (row + 1)
                + " on\n"
                + aligned(
                    List.of(
                        line("expected", expected.rows.get(row)), line("found", rows.get(row)))));
      }
    }
    return Optional.empty();
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Shows the values that would look alike as a test would type them. */
  private static List<@Nullable String> line(String label, List<@Nullable String> row) {
    List<@Nullable String> cells = new ArrayList<>(List.of(label));
    for (String value : row) {
      cells.add(
          value == null
              ? "\\N"
              : value.isEmpty() || !value.equals(value.strip()) ? '"' + value + '"' : value);
    }
    return cells;
  }

  private String aligned(List<List<@Nullable String>> lines) {
    StringWriter text = new StringWriter();
    List<String> header = Stream.concat(Stream.of(""), columns.stream()).toList();
    Uncheck.run(() -> TerminalTable.write(header, () -> lines.stream().limit(SHOWN_ROWS), text));
    return StringUtils.chomp(text.toString())
        + (lines.size() > SHOWN_ROWS ? "\nand " + (lines.size() - SHOWN_ROWS) + " more" : "");
  }
}

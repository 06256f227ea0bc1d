package io.hivejoin.hive.scan;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import io.hivejoin.error.BadInputException;
import io.hivejoin.text.ColumnType;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.TypedColumn;
import io.hivejoin.text.layout.Alignment;
import io.hivejoin.text.layout.ColumnNames;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.text.layout.LayoutFinder;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** The columns of some files, with the types that lose nothing of any of their values. */
public final class TableSurvey {
  private final List<Finding> findings;
  private final List<SurveyedColumn> columns;
  private final long records;

  private TableSurvey(List<Finding> findings, List<SurveyedColumn> columns, long records) {
    this.findings = findings;
    this.columns = columns;
    this.records = records;
  }

  /**
   * Reads all records. Bad ones are passed over, as the query will meet them.
   *
   * @param givenTypes the types that a user has set, by the columns' names
   */
  public static TableSurvey of(
      List<SourceFile> files,
      ReadOptions options,
      Map<String, String> givenTypes,
      Configuration conf) {
    LayoutFinder finder = OpenLayoutFinder.assumingHeader(options);
    List<Finding> found = files.stream().map(file -> file.examine(finder, conf)).collect(toList());
    Alignment alignment =
        new Alignment(Lists.transform(files, SourceFile::name), found, Alignment::namesForHive);
    List<String> all = alignment.names();
    if (all.isEmpty()) {
      throw new BadInputException(
          (files.isEmpty() ? "a table's folder has no file" : files.get(0).name() + " is empty")
              + ", so it has no columns; declare them in a CREATE EXTERNAL TABLE with ${hivevar:hj_text}");
    }
    int[] chosen =
        options.chosenColumns().isEmpty()
            ? IntStream.range(0, all.size()).toArray()
            : options.chosenColumns().stream().mapToInt(alignment::columnOf).distinct().toArray();
    List<String> names = Arrays.stream(chosen).mapToObj(all::get).collect(toList());
    Map<Integer, ColumnType> types = new HashMap<>();
    givenTypes.forEach(
        (name, type) ->
            types.put(
                ColumnNames.placeOf(name, names, files.get(0).name()), ColumnType.parse(type)));
    // A number or date that a format has typed needs no look at its spelling.
    Set<Integer> settled = new HashSet<>();
    for (String name : names) {
      Set<String> stored =
          files.stream().map(file -> file.originalTypes().getOrDefault(name, "")).collect(toSet());
      if (stored.size() == 1 && !stored.contains("") && !types.containsKey(names.indexOf(name))) {
        ColumnType type = ColumnType.parse(stored.iterator().next());
        types.put(names.indexOf(name), type);
        if (type.isNumber() || type.kind() == ColumnType.Kind.DATE) {
          settled.add(names.indexOf(name));
        }
      }
    }

    List<FilePiece> pieces = new ArrayList<>();
    for (int file = 0; file < files.size(); file++) {
      pieces.add(FilePiece.whole(file, files.get(file), alignment.layoutOf(file, chosen)));
    }
    Profiles profiles = Profiles.of(pieces, names.size(), settled, options, conf);
    List<Finding> findings = new ArrayList<>();
    for (FilePiece piece : pieces) {
      LastRecord last = profiles.lastRecord(piece.fileNumber);
      // A format with types holds rows and nothing else.
      if (last != null && !options.settlesTotals() && piece.file.originalTypes().isEmpty()) {
        last.refuseIfTotals(piece, conf);
      }
      boolean splittable =
          piece.layout.splittable() && !profiles.hasQuotedLineBreak(piece.fileNumber);
      findings.add(found.get(piece.fileNumber).withLayout(piece.layout.withSplittable(splittable)));
    }
    List<SurveyedColumn> columns = new ArrayList<>();
    for (String name : names) {
      int index = columns.size();
      columns.add(
          new SurveyedColumn(
              name,
              profiles.column(index),
              types.get(index),
              example -> pieces.get(example.file()).where(example.position(), conf)));
    }
    return new TableSurvey(findings, columns, profiles.records());
  }

  /** Returns the same, with these columns as {@code STRING}. */
  public TableSurvey withText(Set<String> names) {
    return new TableSurvey(
        findings,
        columns.stream()
            .map(column -> names.contains(column.name()) ? column.asText() : column)
            .collect(toList()),
        records);
  }

  public List<SurveyedColumn> columns() {
    return Collections.unmodifiableList(columns);
  }

  /** Returns the number of records that are not bad. */
  public long records() {
    return records;
  }

  /** Returns for each file, in their order, the finding whose layout reads it as the columns. */
  public List<Finding> findings() {
    List<TypedColumn> types = columns.stream().map(SurveyedColumn::typed).collect(toList());
    int[] ofNumbers =
        IntStream.range(0, columns.size())
            .filter(column -> columns.get(column).isTextOfNumbers())
            .toArray();
    return findings.stream()
        .map(
            finding ->
                finding.withLayout(
                    finding
                        .layout()
                        .withTypes(types)
                        .withNumberPlaces(
                            Arrays.stream(ofNumbers).map(finding.layout()::placeOf).toArray())))
        .collect(toList());
  }
}

package io.hivejoin.run.input;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Streams;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.hive.scan.SurveyedColumn;
import io.hivejoin.hive.scan.TableSurvey;
import io.hivejoin.script.Hql;
import io.hivejoin.script.query.Column;
import io.hivejoin.script.query.ColumnUses;
import io.hivejoin.script.query.TableName;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.text.layout.Finding;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A table that {@code --table} makes of some files, with the columns and types that they have. */
public final class FileTable {
  private final String name;
  private final String path;
  private final List<SourceFile> files;
  private final TableSurvey survey;
  private final Set<String> textColumns;
  private final Input input;

  private FileTable(
      String name,
      String path,
      List<SourceFile> files,
      TableSurvey survey,
      Set<String> textColumns) {
    this.name = name;
    this.path = path;
    this.files = files;
    this.survey = survey;
    this.textColumns = textColumns;
    input =
        new Input(
            name,
            path,
            name,
            Streams.zip(
                    files.stream(),
                    survey.withText(textColumns).findings().stream(),
                    (file, finding) -> new Input.Part(file, finding, layoutOf(file, finding)))
                .toList());
  }

  /** A format with types has NULLs of its own, so its {@code NA} is a word. */
  private static Layout layoutOf(SourceFile file, Finding finding) {
    return file.originalTypes().isEmpty()
        ? finding.layout()
        : finding.layout().withNumberPlaces(new int[0]);
  }

  /** Reads the files through. Takes the types that the user has set, by their columns. */
  public static FileTable of(String name, String path, Map<String, String> types, Binder binder) {
    List<SourceFile> files = binder.texts(path);
    return new FileTable(
        name,
        path,
        files,
        TableSurvey.of(files, binder.reading(name), types, binder.conf),
        Set.of());
  }

  /**
   * Returns the name of the table for a path: that of its file, folder or table, without any
   * ending.
   */
  public static String nameFor(String path) {
    String file =
        path.startsWith(HiveTables.PREFIX)
            ? path.substring(Math.max(path.indexOf(':'), path.indexOf('.')) + 1)
            : FilenameUtils.getName(StringUtils.stripEnd(path, "/"));
    return StringUtils.strip(
        StringUtils.substringBefore(file, ".")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^\\p{L}\\p{N}]+", "_"),
        "_");
  }

  public Input input() {
    return input;
  }

  /** Returns the same files with just these further columns as text. */
  public FileTable withText(Set<String> columns) {
    return columns.equals(textColumns) ? this : new FileTable(name, path, files, survey, columns);
  }

  /** Returns the statement that makes the table. */
  public String definition(TableName table, boolean temporary) {
    return "CREATE "
        + (temporary ? "TEMPORARY " : "")
        + "EXTERNAL TABLE "
        + table.hql()
        + survey.withText(textColumns).columns().stream()
            .map(column -> Hql.name(column.name()) + " " + column.type().toUpperCase(Locale.ROOT))
            .collect(joining(", ", " (", ")"))
        + "\n${hivevar:hj_text} LOCATION "
        + Hql.literal(path);
  }

  /** Returns a column as the files have it, whatever the table says of it now. */
  public Column.Origin asSurveyed(Column.Origin column) {
    return surveyed(column)
        .map(
            found ->
                new Column.Origin(
                    column.table(), column.column(), found.type().toLowerCase(Locale.ROOT), false))
        .orElse(column);
  }

  private Optional<SurveyedColumn> surveyed(Column.Origin column) {
    return survey.columns().stream()
        .filter(found -> found.name().equals(column.column()))
        .findFirst();
  }

  /**
   * Returns why a use of a column would give a wrong answer without a word. Takes a text column
   * that it is compared with.
   */
  public Optional<String> objectionTo(ColumnUses.Use use, Column.@Nullable Origin textPartner) {
    String column = name + "." + use.column().column();
    if (textPartner != null) {
      return Optional.of(
          column
              + " is compared with the text of "
              + textPartner.table()
              + "."
              + textPartner.column()
              + ", and so is text itself here. Write CAST("
              + use.column().column()
              + " AS "
              + use.column().type().toUpperCase(Locale.ROOT)
              + "), or give both one type with --type");
    }
    if (use.kind() == ColumnUses.Kind.DATE
        && StringUtils.startsWithAny(use.column().type(), "bigint", "decimal")) {
      return Optional.of(
          column
              + " holds numbers, and is used as a date. If they are a spreadsheet's day numbers, write DATE_ADD('1899-12-30', CAST("
              + use.column().column()
              + " AS INT))");
    }
    return surveyed(use.column())
        .filter(found -> use.column().isText() && found.exampleWord() != null)
        .flatMap(
            found ->
                Optional.ofNullable(found.doubt(name))
                    .or(
                        () ->
                            Optional.of(
                                    column
                                        + " is text, and holds '"
                                        + Excerpt.of(requireNonNull(found.exampleWord()))
                                        + "'. To compute with it, give it a type, as in --type "
                                        + column
                                        + "=BIGINT, or write a CAST")
                                .filter(objection -> use.kind() == ColumnUses.Kind.NUMBER)));
  }
}

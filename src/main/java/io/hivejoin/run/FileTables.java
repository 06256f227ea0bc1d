package io.hivejoin.run;

import com.google.common.collect.Lists;
import io.hivejoin.error.BadInputException;
import io.hivejoin.run.input.BoundTables;
import io.hivejoin.run.input.FileTable;
import io.hivejoin.run.input.KnownTables;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Column;
import io.hivejoin.script.query.ColumnUses;
import io.hivejoin.script.query.Names;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableName;
import io.hivejoin.text.Excerpt;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Sees that no statement gets a wrong answer from a type that was found, and not declared. */
final class FileTables {
  private final Map<String, FileTable> tables = new HashMap<>();
  private final BoundTables bound;

  FileTables(List<FileTable> found, BoundTables bound) {
    found.forEach(table -> tables.put(table.input().table(), table));
    this.bound = bound;
  }

  /**
   * Refuses arithmetic on words. Hive would compare a number with text as floating point, so this
   * returns the tables that must be made anew, with such columns as text.
   */
  Map<TableName, FileTable> judge(
      HqlStatement written, ParsedStatement statement, KnownTables known) {
    Map<TableName, FileTable> read = new LinkedHashMap<>();
    for (TableName name : tables.isEmpty() ? List.<TableName>of() : statement.reads()) {
      known
          .info(name)
          .flatMap(bound::read)
          .flatMap(
              input ->
                  Optional.ofNullable(tables.get(input.table()))
                      .filter(table -> table.input().equals(input)))
          .ifPresent(table -> read.put(name, table));
    }
    if (read.isEmpty()) {
      return read;
    }
    ColumnUses uses =
        new ColumnUses(
            statement,
            new Names(
                name ->
                    known
                        .columnsOf(name)
                        .map(
                            columns ->
                                read.containsKey(name)
                                    ? Lists.transform(columns, read.get(name)::asSurveyed)
                                    : columns)));
    Map<Column.Origin, Column.Origin> partners = uses.comparedWithText();
    for (ColumnUses.Use use : uses.uses()) {
      Optional.ofNullable(read.get(use.column().table()))
          .flatMap(table -> table.objectionTo(use, partners.get(use.column())))
          .ifPresent(
              objection -> {
                throw new BadInputException(
                    objection
                        + "\n  used in "
                        + written.where()
                        + Excerpt.of(StringUtils.normalizeSpace(use.place().text())));
              });
    }
    Map<TableName, FileTable> changed = new LinkedHashMap<>();
    read.forEach(
        (name, table) -> {
          FileTable wanted =
              table.withText(
                  partners.keySet().stream()
                      .filter(column -> column.table().equals(name))
                      .map(Column.Origin::column)
                      .collect(Collectors.toSet()));
          if (!wanted.equals(table)) {
            tables.put(table.input().table(), wanted);
            changed.put(name, wanted);
          }
        });
    return changed;
  }
}

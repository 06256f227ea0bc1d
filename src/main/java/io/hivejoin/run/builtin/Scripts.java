package io.hivejoin.run.builtin;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import com.google.common.collect.Table;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.Execution;
import io.hivejoin.run.Program;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.input.FileTable;
import io.hivejoin.run.input.NestedTable;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.script.Sourcing;
import io.hivejoin.script.TextTables;
import io.hivejoin.script.Variables;
import io.hivejoin.script.query.TableName;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.MapJoinSizing;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The statements of the {@code sql} command, with those of the files that they source. */
public final class Scripts implements Program.Body {
  private final List<HqlStatement> written = new ArrayList<>();
  private final List<HqlStatement> applied = new ArrayList<>();
  private final Variables trial;
  private final Binder binder;
  private final List<FileTable> tables = new ArrayList<>();
  private final List<NestedTable> nested = new ArrayList<>();

  /**
   * Takes variables with which each statement is tried, so that a missing one is found before any
   * runs.
   */
  public Scripts(Variables trial, Binder binder) {
    this.trial = trial;
    this.binder = binder;
  }

  /** Listing copies a pipe, so a script is read from what was listed. */
  public static List<HqlStatement> read(String path, Binder binder) {
    return binder.list(path).stream()
        .flatMap(
            file ->
                Script.read(Paths.get(file.path().toUri().getPath()), file.name())
                    .statements()
                    .stream())
        .toList();
  }

  public void add(List<HqlStatement> statements) {
    Sourcing.expand(
        statements,
        trial,
        file -> read(file, binder),
        (statement, tried) -> {
          written.add(statement);
          applied.add(tried);
        });
  }

  /**
   * Takes the paths of {@code --table} by their names, and the types of {@code --type} by table and
   * column. Only the tables that a statement may use are read.
   */
  public Program program(
      Variables variables, Map<String, String> paths, Table<String, String, String> types) {
    Sets.difference(types.rowKeySet(), paths.keySet())
        .forEach(
            table -> {
              throw new WrongCallException(
                  "--type names the table " + Excerpt.of(table) + ", which no --table gives");
            });
    binder.requireAmong(
        Stream.concat(
                paths.keySet().stream(),
                applied.stream()
                    .filter(statement -> statement.startsWith("CREATE"))
                    .flatMap(
                        statement ->
                            statement.parse().definition().filter(TextTables::isOne).stream())
                    .map(table -> table.name().name()))
            .toList());
    paths.values().forEach(binder::list);
    paths.forEach(
        (name, path) -> {
          if (applied.stream().anyMatch(statement -> mayUse(statement, name))) {
            NestedTable.of(name, path, types.row(name), binder)
                .ifPresentOrElse(
                    nested::add,
                    () -> tables.add(FileTable.of(name, path, types.row(name), binder)));
          }
        });
    return new Program(
        "sql",
        false,
        Program.catalogFor(applied),
        Lists.transform(tables, FileTable::input),
        tables,
        List.of(),
        Map.of(),
        variables,
        this);
  }

  private static boolean mayUse(HqlStatement statement, String table) {
    return statement.startsWith("SHOW")
        || statement.text().contains("${")
        || statement.names().contains(table);
  }

  @Override
  public List<HqlStatement> statements(MapJoinSizing.Budget budget) {
    return Streams.concat(
            definitions(true),
            nested.stream().map(table -> HqlStatement.of(table.definitionOverOriginal())),
            written.stream())
        .toList();
  }

  private Stream<HqlStatement> definitions(boolean temporary) {
    return tables.stream()
        .map(
            table ->
                HqlStatement.of(table.definition(TableName.of(table.input().table()), temporary)));
  }

  @Override
  public List<RowFiles> run(List<HqlStatement> statements, Execution execution) {
    List<RowFiles> results = new ArrayList<>();
    // No view can read a temporary table.
    boolean forViews =
        !execution.keepsTables()
            && applied.stream()
                .anyMatch(
                    statement -> statement.startsWith("CREATE") && statement.parse().createsView());
    for (NestedTable table : nested) {
      execution.session().execute(table.definition(table.copy(), !forViews));
      execution.findings().copiedInputs.add(table.account());
    }
    Stream.concat(definitions(!forViews), written.stream())
        .forEach(statement -> execution.execute(statement).ifPresent(results::add));
    return results;
  }
}

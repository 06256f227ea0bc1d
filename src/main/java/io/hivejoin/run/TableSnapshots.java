package io.hivejoin.run;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.input.HiveTables;
import io.hivejoin.run.output.Results;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.text.Excerpt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads kept tables in sessions of their own, as a job needs their columns before it starts. */
final class TableSnapshots implements HiveTables, AutoCloseable {
  private final Engine engine;
  private final @Nullable String scratch;
  private final List<Workspace> workspaces = new ArrayList<>();

  TableSnapshots(Engine engine, @Nullable String scratch) {
    this.engine = engine;
    this.scratch = scratch;
  }

  @Override
  public Snapshot read(String name) {
    if (!name.matches("(\\w+\\.)?\\w+")) {
      throw new WrongCallException(
          "write table:NAME or table:DB.NAME, of letters, digits and _; not "
              + Excerpt.of(PREFIX + name));
    }
    String table =
        Arrays.stream(name.split("\\.", -1)).map(Hql::name).collect(Collectors.joining("."));
    Workspace workspace = new Workspace();
    workspaces.add(workspace);
    try (HiveSession session = engine.open(Engine.Catalog.KEPT)) {
      workspace.prepare(session, engine, scratch);
      TableInfo info =
          TableInfo.of(table, session)
              .orElseThrow(
                  () ->
                      new BadInputException(
                          PREFIX + name + ": there is no such table among the kept ones"));
      HqlStatement query = HqlStatement.of("SELECT * FROM " + table);
      ParsedStatement parsed = query.parse();
      Results.Shape shape = new Results(session, workspace, false).shapeOf(query, parsed);
      RowFiles rows =
          shape.losesTypes() ? shape.writeWithTypes(query, parsed) : shape.write(query, parsed);
      return new Snapshot(
          rows.typed(),
          Optional.of(info.location()).filter(folder -> !folder.isEmpty()).map(Path::new));
    }
  }

  /** Refuses a script whose tables would have to lie among the kept ones unasked. */
  void requireUsable(Engine.Catalog catalog) {
    if (!workspaces.isEmpty() && catalog == Engine.Catalog.PRIVATE) {
      throw new WrongCallException(
          "a script that reads a table: can make only temporary tables. Write CREATE TEMPORARY TABLE, or run among the kept tables with --kept");
    }
  }

  @Override
  public void close() {
    workspaces.forEach(Workspace::close);
  }
}

package io.hivejoin.job;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.run.Execution;
import io.hivejoin.run.Program;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import io.hivejoin.verify.MapJoinSizing;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Paths;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.hadoop.fs.Path;

/** Any HiveQL files. Each query's rows are a table of the result. */
public final class SqlJob extends Job {
  private final List<java.nio.file.Path> files;
  private final Map<String, String> values = new HashMap<>();

  SqlJob(List<java.nio.file.Path> files) {
    this.files = files;
  }

  /** Sets a variable. Inside quotes its value stays text; outside them it is HiveQL. */
  public SqlJob with(String variable, String value) {
    values.put(variable, value);
    return this;
  }

  @Override
  public Program bind(Binder binder) {
    // Listing copies a pipe, so the script is read from what was listed.
    List<HqlStatement> statements =
        files.stream()
            .flatMap(file -> binder.list(file.toString()).stream())
            .flatMap(
                file ->
                    Script.read(Paths.get(file.path().toUri().getPath()), file.name())
                        .statements()
                        .stream())
            .toList();
    Map<String, String> given = Map.copyOf(values);
    Supplier<Variables> variables =
        () -> {
          Variables fresh = new Variables().leavingInitToHive();
          given.forEach(fresh::text);
          return fresh;
        };
    statements.forEach(variables.get()::apply);
    statements.stream()
        .filter(statement -> statement.text().startsWith("!"))
        .findFirst()
        .ifPresent(
            command -> {
              throw new RunFailedException(
                  command.where()
                      + "a command with ! is Beeline's, not HiveQL; run this script with ./run.sh beeline -f");
            });
    return new Program(
        "sql",
        Engine.Catalog.PRIVATE,
        List.of(),
        List.of(),
        Map.of(),
        variables,
        new Queries(statements));
  }

  private record Queries(List<HqlStatement> all) implements Program.Body {
    @Override
    public List<HqlStatement> statements(MapJoinSizing.Budget budget) {
      return all;
    }

    @Override
    public List<RowFiles> run(List<HqlStatement> statements, Execution execution) {
      List<RowFiles> results = new ArrayList<>();
      for (HqlStatement statement : statements) {
        execution.session.execute(
            execution.variables.apply(statement),
            rows -> results.add(spool(rows, execution.workspace)));
      }
      return results;
    }
  }

  /** Keeps rows in a file until the last statement has succeeded. */
  private static RowFiles spool(ResultSet rows, Workspace workspace)
      throws SQLException, IOException {
    List<String> columns = new ArrayList<>();
    List<String> types = new ArrayList<>();
    ResultSetMetaData meta = rows.getMetaData();
    for (int column = 1; column <= meta.getColumnCount(); column++) {
      String type = meta.getColumnTypeName(column);
      columns.add(meta.getColumnLabel(column));
      types.add(
          type.equals("decimal")
              ? "decimal(" + meta.getPrecision(column) + "," + meta.getScale(column) + ")"
              : type.matches("\\w*int|float|double|boolean|date|timestamp") ? type : "string");
    }
    Path folder = workspace.newFolder("query");
    RowWriter writer = new RowWriter(Separator.TAB);
    try (OutputStream out =
        new BufferedOutputStream(workspace.files(folder).create(new Path(folder, "rows")))) {
      while (rows.next()) {
        writer.addRow(HiveSession.valuesOf(rows));
        writer.drainTo(out);
      }
    }
    return new RowFiles(columns, types, folder, workspace.conf);
  }
}

package io.hivejoin.junit;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.jdbc.AccountedConnection;
import io.hivejoin.run.Site;
import io.hivejoin.run.StatementRunner;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.script.query.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One test's Hive: a session and a database of its own, both gone when the test ends. */
public final class TestHive implements AutoCloseable {
  private final HiveSession session;
  private final Workspace workspace = new Workspace();
  private final String database = "hivejoin_test_" + UUID.randomUUID().toString().replace("-", "");
  private final Variables variables = new Variables();
  private final StatementRunner runner;

  TestHive(Engine engine, @Nullable String scratch) {
    try {
      session = engine.open(Engine.Catalog.PRIVATE);
      runner =
          new StatementRunner(
              Site.prepare(session, engine, Engine.Catalog.PRIVATE, workspace, scratch));
      session.execute("CREATE DATABASE " + database);
      session.execute("USE " + database);
    } catch (RuntimeException e) {
      workspace.close();
      throw e;
    }
  }

  /** Returns the connection, with hivejoin's functions ready. Do not close it. */
  public Connection connection() {
    return AccountedConnection.of(session, runner, new AccountedConnection.Listener() {}, () -> {});
  }

  /**
   * Makes a temporary table from a text: a header, then a row a line, separated by tabs, {@code |}
   * or commas. A column is a string unless its type follows its name, as in {@code age INT}.
   */
  public TestHive table(String name, String text) {
    TextTable table = TextTable.parse(text);
    List<String> columns =
        table.header().stream()
            .map(cell -> cell.split("\\s+", 2))
            .map(words -> Hql.name(words[0]) + " " + (words.length > 1 ? words[1] : "STRING"))
            .toList();
    try {
      workspace.createTable(session, Hql.name(name), columns, table.rows());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  /** Sets a variable for what runs next. Inside quotes its value stays text. */
  public TestHive set(String variable, Object value) {
    variables.text(variable, value.toString());
    return this;
  }

  /** Runs one or more statements, and returns what the last one gave. */
  public QueryResult run(String hql) {
    return run(Script.parse("query", hql));
  }

  /** Runs a script, and returns what its last statement gave. */
  public QueryResult run(Path script) {
    return run(Script.read(script, script.toString()));
  }

  private QueryResult run(Script script) {
    if (script.statements().isEmpty()) {
      throw new WrongCallException(script.name() + " holds no statement");
    }
    List<HqlStatement> statements = script.statements().stream().map(variables::apply).toList();
    long started = System.nanoTime();
    runner.takeAccount(0, 0);
    statements.subList(0, statements.size() - 1).forEach(runner::execute);
    HqlStatement last = Iterables.getLast(statements);
    Optional<RowFiles> rows = runner.execute(last);
    return new QueryResult(
        rows,
        runner.takeAccount(
            rows.map(RowFiles::count).orElse(0L),
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started) / 1000.0),
        Suppliers.memoize(() -> runner.planOf(last)));
  }

  @Override
  public void close() {
    try (workspace;
        session) {
      session.execute("USE default");
      session
          .column(HqlStatement.of("SHOW TABLES IN " + database))
          .forEach(table -> session.ownership().drop(new TableName(database, table)));
      session.execute("DROP DATABASE " + database + " CASCADE");
    }
  }
}

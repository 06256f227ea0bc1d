package io.hivejoin.testing;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.SessionVariables;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.jdbc.AccountedConnection;
import io.hivejoin.run.Site;
import io.hivejoin.run.StatementRunner;
import io.hivejoin.run.check.Findings;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.script.Sourcing;
import io.hivejoin.script.Variables;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Plan;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One test's Hive. What the test makes is gone once this is closed. On embedded Hive, the caller
 * sees that tests take turns.
 */
public final class TestSession implements AutoCloseable {
  /** The name of HiveQL that a test has in its own text. Its joins need no coverage. */
  public static final String INLINE = "query";

  /** What the last statement of a call gave, and the account of all of them. */
  public record Outcome(ResultTable table, Account account, Supplier<Plan> plan) {}

  private final Workspace workspace = new Workspace();
  private final Variables variables = new Variables();
  private final JoinCoverage coverage;
  private final HiveSession session;
  private final StatementRunner runner;
  private final Isolation isolation;
  private @Nullable RowFiles lastRows;

  /** Takes the folder that a server and this process share, if it is not the usual one. */
  public TestSession(Engine engine, @Nullable String scratch, JoinCoverage coverage) {
    this.coverage = coverage;
    HiveSession opened = null;
    try {
      opened = engine.open(Engine.Catalog.PRIVATE);
      session = opened;
      runner =
          new StatementRunner(
              Site.prepare(session, engine, Engine.Catalog.PRIVATE, workspace, scratch));
      org.apache.hadoop.fs.Path folder = workspace.newFolder("test");
      variables.text("hj_scratch", folder.toString());
      if (engine.isEmbedded()) {
        // Scripts that were written for HiveRunner keep their files there.
        hiveconf("hadoop.tmp.dir", folder.toUri().getPath());
      }
      isolation =
          engine.isEmbedded()
              ? new EmbeddedIsolation(session, workspace)
              : new ServerIsolation(session, workspace);
      session.observe(isolation::observe);
    } catch (RuntimeException e) {
      Optional.ofNullable(opened).ifPresent(HiveSession::close);
      workspace.close();
      throw e;
    }
  }

  public Connection connection() {
    return AccountedConnection.of(session, runner, new AccountedConnection.Listener() {}, () -> {});
  }

  /** Adds rows to a table, which may be qualified, and makes the table if there is none. */
  public void fill(String table, TextTable rows) {
    new Fixtures(isolation).fill(Fixtures.nameOf(table), rows);
  }

  /** Sets a variable. Other variables and settings in its value are replaced now, as by Hive. */
  public void set(String variable, String value) {
    variables.text(
        variable,
        new SessionVariables(session).resolve(Variables.replaceAsHiveDoes(value, variables::find)));
  }

  public void hiveconf(String setting, String value) {
    session.execute("SET " + setting + "=" + Variables.replaceAsHiveDoes(value, variables::find));
  }

  /** Names a script by its shortest path, so that its joins count once however it is reached. */
  public static Script read(Path file) {
    Path here = Path.of("").toAbsolutePath();
    Path whole = file.toAbsolutePath().normalize();
    return Script.read(file, (whole.startsWith(here) ? here.relativize(whole) : whole).toString());
  }

  public Outcome run(Script script) {
    List<HqlStatement> statements = new ArrayList<>();
    Sourcing.expand(
        script.statements(),
        variables,
        file -> read(Path.of(file)).statements(),
        (written, applied) -> statements.add(applied));
    if (statements.isEmpty()) {
      throw new WrongCallException(script.name() + " holds no statement");
    }
    statements.stream().filter(TestSession::isOfAFile).forEach(coverage::expect);
    long started = System.nanoTime();
    runner.takeAccount(0, 0);
    Optional<RowFiles> rows = Optional.empty();
    for (HqlStatement statement : statements) {
      rows = execute(statement);
    }
    ResultTable table = rows.map(ResultTable::of).orElse(ResultTable.NONE);
    return new Outcome(
        table,
        runner.takeAccount(
            table.rows().size(),
            TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started) / 1000.0),
        Suppliers.memoize(() -> runner.planOf(Iterables.getLast(statements))));
  }

  private static boolean isOfAFile(HqlStatement statement) {
    return !StringUtils.equalsAny(statement.file(), "", INLINE);
  }

  private Optional<RowFiles> execute(HqlStatement statement) {
    Findings findings = runner.findings();
    int chains = findings.chains.size();
    int gaps = findings.notAccounted.size();
    try {
      Optional<RowFiles> rows = runner.execute(statement);
      if (rows.isPresent() && !statement.isSessionCommand()) {
        lastRows = rows.get();
      }
      return rows;
    } finally {
      // A test may well expect a check to fail.
      if (isOfAFile(statement)) {
        coverage.add(
            statement,
            findings.chains.subList(chains, findings.chains.size()),
            findings.notAccounted.subList(gaps, findings.notAccounted.size()));
      }
    }
  }

  /** Returns the rows of the last query so far. */
  Optional<ResultTable> lastResult() {
    return Optional.ofNullable(lastRows).map(ResultTable::of);
  }

  @Override
  public void close() {
    // A test that has timed out is cleaned up too.
    boolean interrupted = Thread.interrupted();
    try (workspace;
        session) {
      session.resume();
      isolation.cleanUp();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

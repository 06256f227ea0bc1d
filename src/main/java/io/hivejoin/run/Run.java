package io.hivejoin.run;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.job.FailedChecks;
import io.hivejoin.job.Job;
import io.hivejoin.job.Result;
import io.hivejoin.job.RunOptions;
import io.hivejoin.run.check.Comparison;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.output.KeptTable;
import io.hivejoin.run.output.Outputs;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.text.layout.ExpectedLayoutFinder;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.MapJoinSizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * One run, from the call to its published result. Nothing is published unless every check passes.
 */
public final class Run {
  private final Engine engine;
  private final Job job;
  private final RunOptions options;
  private final long started = System.nanoTime();
  private final Workspace workspace = new Workspace();

  public Run(Engine engine, Job job, RunOptions options) {
    this.engine = engine;
    this.job = job;
    this.options = options;
  }

  public Result execute() throws IOException {
    Result result = null;
    try {
      options.progress.accept("reading the inputs' layouts", 0);
      Binder binder = new Binder(workspace, options);
      Program program = job.bind(binder);
      if (options.expect != null) {
        binder.list(options.expect);
      }
      try (Outputs outputs =
          new Outputs(
              options.output,
              options.rejects,
              options.report,
              options.force,
              binder.filesRead(),
              workspace)) {
        options.progress.accept("starting Hive", 0);
        try (HiveSession session =
            engine.open(options.into == null ? program.catalog() : Engine.Catalog.KEPT)) {
          result = execute(program, session, binder, outputs);
        }
      }
      return result;
    } finally {
      if (result == null) {
        workspace.close();
      }
    }
  }

  private Result execute(Program program, HiveSession session, Binder binder, Outputs outputs)
      throws IOException {
    workspace.prepare(session, engine, options.scratch);
    KeptTable kept =
        options.into == null ? null : new KeptTable(session, options.into, Map.of(), options.force);
    MapJoinSizing.Budget budget =
        new MapJoinSizing.Budget(
            NumberUtils.toLong(session.setting(MapJoinSizing.THRESHOLD)), options.mapJoinLimit);
    stage(session, "joining");
    Execution execution = runProgram(program, session, budget);

    stage(session, "accounting");
    Accountant accountant = new Accountant(program, execution, options);
    accountant.settleBadRecords(outputs);
    List<RowFiles> tables = new ArrayList<>(execution.results());
    boolean sorts = options.sort && !tables.isEmpty();
    if (!sorts) {
      stage(session, "writing");
      outputs.draftResult(tables);
    }
    accountant.followRows();
    if (!tables.isEmpty()) {
      check(program, session, binder, Iterables.getLast(tables), execution.checks);
    }
    if (sorts && execution.checks.stream().allMatch(Account.Check::passed)) {
      stage(session, "sorting");
      tables.set(tables.size() - 1, sorted(session, Iterables.getLast(tables)));
      stage(session, "writing");
      outputs.draftResult(tables);
    }
    program.inputs().forEach(input -> input.requireUnchanged(workspace.conf));

    Account account =
        accountant.account(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started) / 1000.0);
    outputs.draftReport(account);
    if (!account.passed()) {
      outputs.publishReport();
      throw new FailedChecks(account);
    }
    if (kept != null) {
      if (tables.isEmpty()) {
        throw new WrongCallException("there is no query whose rows could be kept");
      }
      RowFiles rows = Iterables.getLast(tables);
      kept.fill("hj_kept", rows.asTable("hj_kept", session), rows.columns());
    }
    outputs.publishAll();
    return new Result(account, List.copyOf(tables), workspace);
  }

  private void stage(HiveSession session, String name) {
    options.progress.accept(name, 0);
    session.onProgress(share -> options.progress.accept(name, share));
  }

  private Execution runProgram(Program program, HiveSession session, MapJoinSizing.Budget budget)
      throws IOException {
    try {
      return Execution.of(program, session, workspace, budget, options.rejects != null);
    } catch (HivejoinException e) {
      // A file that was cut short or removed explains the failure better than Hive can.
      program.inputs().forEach(input -> input.requireUnchanged(workspace.conf));
      throw e;
    }
  }

  private void check(
      Program program,
      HiveSession session,
      Binder binder,
      RowFiles result,
      List<Account.Check> checks)
      throws IOException {
    Comparison comparison = new Comparison(session, workspace, result);
    if (options.verify) {
      stage(session, "verifying");
      checks.add(comparison.withSecondResult(byAnotherPlan(program, session)));
    }
    if (options.expect != null) {
      stage(session, "comparing");
      checks.add(
          comparison.withExpected(
              binder.bind(
                  "expected",
                  options.expect,
                  "hj_theirs",
                  new ExpectedLayoutFinder(result.columns()))));
    }
  }

  private RowFiles byAnotherPlan(Program program, HiveSession session) throws IOException {
    if (program.inputs().isEmpty()) {
      throw new WrongCallException(
          "only a job can be verified: any other script may not bear running twice");
    }
    session.dropTemporaryTables();
    session.execute("SET hive.auto.convert.join=false");
    session.execute("SET hive.vectorized.execution.enabled=false");
    Execution second =
        Execution.of(program, session, workspace, MapJoinSizing.Budget.NOTHING, false);
    session.execute("SET hive.vectorized.execution.enabled=true");
    return Iterables.getLast(second.results());
  }

  private RowFiles sorted(HiveSession session, RowFiles rows) throws IOException {
    RowFiles sorted = rows.in(workspace.newFolder("sorted"));
    List<String> columns = rows.asTable("hj_unsorted", session);
    sorted.asTable("hj_sorted", session);
    // Hive drops a plain ORDER BY only from subqueries and views, so one file gets the rows in
    // order.
    session.execute(
        "INSERT INTO hj_sorted SELECT * FROM hj_unsorted ORDER BY " + String.join(", ", columns));
    return sorted;
  }
}

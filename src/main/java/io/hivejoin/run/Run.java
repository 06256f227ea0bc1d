package io.hivejoin.run;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.CheckFailedException;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.check.Comparison;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.output.KeptTable;
import io.hivejoin.run.output.Outputs;
import io.hivejoin.run.output.Results;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.text.layout.ExpectedLayoutFinder;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;

/**
 * One run, from the call to its published result. Nothing is published unless every check passes.
 */
public final class Run {
  /**
   * How a run ended. If it passed, its rows are in the workspace until that is closed.
   *
   * @param effects the lines that name the statements which have taken effect
   */
  public record Outcome(
      Account account, List<RowFiles> tables, Workspace workspace, String effects) {}

  private final Engine engine;
  private final Options options;
  private final long started = System.nanoTime();
  private final Workspace workspace = new Workspace();
  private final TableSnapshots snapshots;
  private final Binder binder;
  private final Map<Path, String> placesRead = new LinkedHashMap<>();

  public Run(Engine engine, Options options) {
    this.engine = engine;
    this.options = options;
    snapshots = new TableSnapshots(engine, options.scratch);
    binder = new Binder(workspace, options.reading, options.readingByInput, snapshots);
  }

  /** Takes what checks the call and looks at the start of each input, without Hive. */
  public Outcome execute(Function<Binder, Program> job) throws IOException {
    Outcome outcome = null;
    try (snapshots) {
      if (options.into == null && !options.partition.isEmpty()) {
        throw new WrongCallException("--partition needs --into TABLE");
      }
      options.progress.accept("reading the inputs' layouts", 0);
      Program program = job.apply(binder);
      if (options.expect != null) {
        binder.list(options.expect);
      }
      try (Outputs outputs =
          new Outputs(
              options.output,
              options.rejects,
              options.report,
              program.body().furtherFiles(),
              options.force,
              binder.filesRead(),
              workspace)) {
        for (Map.Entry<String, Path> input : binder.placesRead().entrySet()) {
          outputs.requireOutside(input.getValue(), input.getKey());
          placesRead.put(input.getValue(), input.getKey());
        }
        options.progress.accept("starting Hive", 0);
        Engine.Catalog catalog =
            options.into == null && !options.kept ? program.catalog() : Engine.Catalog.KEPT;
        snapshots.requireUsable(catalog);
        try (HiveSession session = engine.open(catalog)) {
          outcome =
              execute(
                  program,
                  Site.prepare(session, engine, catalog, workspace, options.scratch),
                  outputs);
        }
      }
      return outcome;
    } finally {
      if (outcome == null || !outcome.account().passed()) {
        workspace.close();
      }
    }
  }

  private Outcome execute(Program program, Site site, Outputs outputs) {
    Optional<KeptTable> kept =
        Optional.ofNullable(options.into)
            .map(name -> new KeptTable(site.session(), name, options.partition, options.force));
    // A script may read the table that it replaces, but no file that is named as an input.
    placesRead.forEach(
        (place, name) ->
            kept.flatMap(KeptTable::location)
                .ifPresent(folder -> requireApart(new Path(folder), place, name)));
    ProgramBindings bindings =
        new ProgramBindings(program, site, options, binder, outputs::requireOutside);
    StatementRunner runner = new StatementRunner(site, options, bindings);
    try (bindings) {
      Accountant accountant = new Accountant(program, runner, bindings, options);
      stage(site, "joining");
      Execution execution = new Execution(runner, bindings.own, program.variables(), site);
      List<RowFiles> tables =
          new ArrayList<>(results(program, execution, runner, bindings, accountant));
      stage(site, "accounting");
      accountant.settleInputs(tables, outputs, workspace.conf);
      Results results = new Results(site.session(), workspace, false);
      boolean sorts = options.sort && !tables.isEmpty();
      if (!sorts) {
        stage(site, "writing");
        outputs.draftResult(tables);
      }
      accountant.followRows(tables);
      if (options.expect != null && !tables.isEmpty()) {
        stage(site, "comparing");
        RowFiles result = Iterables.getLast(tables);
        runner
            .findings()
            .checks
            .add(
                new Comparison(site.session(), workspace, result)
                    .withExpected(
                        binder.bind(
                            "expected",
                            options.expect,
                            "",
                            new ExpectedLayoutFinder(result.columns()))));
      }
      if (sorts && accountant.account(seconds()).passed()) {
        stage(site, "sorting");
        tables.set(tables.size() - 1, results.sorted(Iterables.getLast(tables)));
        stage(site, "writing");
        outputs.draftResult(tables);
      }
      execution.furtherRows.forEach(
          (file, rows) -> outputs.draftFurther(file, sorts ? results.sorted(rows) : rows));
      bindings.bound.requireUnchanged();
      return new Outcome(
          publish(accountant, tables, kept, site, outputs),
          List.copyOf(tables),
          workspace,
          runner.effects());
    } catch (HivejoinException failure) {
      failure.addNote(runner.effects());
      throw failure;
    }
  }

  private static void requireApart(Path table, Path input, String name) {
    if (Locations.isAtOrBelow(input, table) || Locations.isAtOrBelow(table, input)) {
      throw new WrongCallException(
          "--into would replace files of "
              + name
              + ", which is an input of this run; name another table");
    }
  }

  /** Returns no table if a check has stopped the program. */
  private List<RowFiles> results(
      Program program,
      Execution execution,
      StatementRunner runner,
      ProgramBindings bindings,
      Accountant accountant) {
    try {
      accountant.judgeGuessedHeaders();
      return program.body().run(program.body().statements(runner.budget()), execution);
    } catch (CheckFailedException stopped) {
      return List.of();
    } catch (HivejoinException failure) {
      bindings.bound.requireUnchanged();
      throw failure;
    }
  }

  private Account publish(
      Accountant accountant,
      List<RowFiles> tables,
      Optional<KeptTable> kept,
      Site site,
      Outputs outputs) {
    Account account = accountant.account(seconds());
    // A report that cannot be written is found before the table is replaced.
    outputs.draftReport(account);
    if (!account.passed()) {
      outputs.publishReport();
      return account;
    }
    if (tables.isEmpty()) {
      outputs.requireText();
    }
    if (kept.isPresent()) {
      if (tables.isEmpty()) {
        throw new WrongCallException("there is no query whose rows could be kept");
      }
      stage(site, "keeping");
      kept.get().fill(Iterables.getLast(tables), workspace);
      account = accountant.account(seconds());
      outputs.draftReport(account);
    }
    outputs.publishAll();
    return account;
  }

  private double seconds() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started) / 1000.0;
  }

  private void stage(Site site, String name) {
    options.progress.accept(name, 0);
    site.session().onProgress(share -> options.progress.accept(name, share));
  }
}

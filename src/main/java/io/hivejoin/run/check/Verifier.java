package io.hivejoin.run.check;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.hive.AccountOutputFormat;
import io.hivejoin.run.output.Results;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.query.Branch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Runs what a statement reads a second time, untouched and by another plan. Nothing is written
 * twice.
 */
public record Verifier(
    HiveSession session, Workspace workspace, Results results, Findings findings) {
  private static final Map<String, String> OTHER_PLAN =
      Map.of("hive.auto.convert.join", "false", "hive.vectorized.execution.enabled", "false");

  // Tez then sorts runs that fit a core's cache, and leaves their merging to the reducers.
  private static final Map<String, String> SMALL_RUNS =
      Map.of(
          "tez.runtime.io.sort.mb", "32",
          "tez.runtime.pipelined.sorter.lazy-allocate.memory", "false",
          "tez.runtime.pipelined.sorter.min-block.size.in.mb", "8",
          "tez.runtime.enable.final-merge.in.output", "false");

  /** Compares the rows that a query has given. */
  public void verify(Ready query, Results.Shape shape, RowFiles rows) {
    if (givesTheSameTwice(query)) {
      RowFiles second =
          session.under(otherPlan(), () -> shape.write(query.statement(), query.parsed()));
      findings.checks.add(
          new Comparison(session, workspace, rows)
              .withSecondResult(second, query.statement().where()));
    }
  }

  /** On a cluster, each run would be one more fetch over the network. */
  private Map<String, String> otherPlan() {
    Map<String, String> settings = new HashMap<>(OTHER_PLAN);
    if (Boolean.parseBoolean(session.setting("tez.local.mode"))) {
      settings.putAll(SMALL_RUNS);
    }
    return settings;
  }

  /** Compares the rows that a statement is about to write, but for those of an account table. */
  public void verifyBeforeWriting(Ready statement) {
    Predicate<Branch> holdsRows =
        branch ->
            branch
                .table()
                .flatMap(statement.tables()::info)
                .filter(
                    table ->
                        AccountOutputFormat.class
                            .getName()
                            .equals(table.details().get("OutputFormat")))
                .isEmpty();
    for (String text :
        statement.parsed().reads().isEmpty()
            ? List.<String>of()
            : statement.parsed().asQueries(holdsRows)) {
      Ready query = statement.withText(text);
      if (query.parsed().isQuery() && givesTheSameTwice(query)) {
        Results.Shape shape = results.shapeOf(query.statement(), query.parsed());
        verify(query, shape, shape.write(query.statement(), query.parsed()));
      }
    }
  }

  private boolean givesTheSameTwice(Ready query) {

    Optional<String> chance = query.parsed().chance();
    chance.ifPresent(
        cause ->
            findings.warnings.add(
                query.statement().where()
                    + "not verified: with "
                    + cause
                    + ", a second run could give other rows"));
    return chance.isEmpty();
  }
}

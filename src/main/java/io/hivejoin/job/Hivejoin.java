package io.hivejoin.job;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import io.hivejoin.engine.CancellableThread;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.Failures;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.OwnServer;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.run.Listing;
import io.hivejoin.run.Run;
import java.io.IOException;
import java.sql.Connection;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs jobs on Hive. Several threads may share an instance: each run has a session of its own, and
 * runs on a borrowed connection take turns. Failures are {@link HivejoinException}s. Interrupting
 * the calling thread cancels its run.
 */
public final class Hivejoin implements AutoCloseable {
  private static final long CLEAN_UP_MILLIS = 10_000;

  private final Engine engine;
  private final Semaphore turns;

  private Hivejoin(Engine engine, int runsAtOnce) {
    this.engine = engine;
    this.turns = new Semaphore(runsAtOnce);
  }

  /** Runs Hive in this process. It starts with the first run. */
  public static Hivejoin embedded() {
    return new Hivejoin(new EmbeddedHive(), Integer.MAX_VALUE);
  }

  /** Runs on the HiveServer2 at a JDBC URL. */
  public static Hivejoin at(String jdbcUrl) {
    return new Hivejoin(OwnServer.orRemote(jdbcUrl), Integer.MAX_VALUE);
  }

  /** Runs on a connection, which stays open, gets its settings back and keeps no table of a run. */
  public static Hivejoin on(Connection connection) {
    return new Hivejoin(Engine.on(connection), 1);
  }

  public Result run(Job job) {
    return run(job, new RunOptions());
  }

  /** Runs a job. The result keeps its rows in scratch files until it is closed. */
  public Result run(Job job, RunOptions options) {
    CompletableFuture<Result> outcome = new CompletableFuture<>();
    // Hive ties its session and class loader to the calling thread, so that is one of ours.
    CancellableThread worker =
        new CancellableThread(() -> work(job, options, outcome), "hivejoin-run");
    worker.start();
    try {
      return outcome.get(options.chosen.timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw explain(requireNonNull(e.getCause()));
    } catch (TimeoutException e) {
      return cancel(
          worker,
          outcome,
          "cancelled: the timeout of "
              + options.chosen.timeout.toString().substring(2).toLowerCase(Locale.ROOT)
              + " has passed");
    } catch (InterruptedException e) {
      try {
        return cancel(worker, outcome, "cancelled");
      } finally {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void work(Job job, RunOptions options, CompletableFuture<Result> outcome) {
    try {
      turns.acquire();
      try {
        Run.Outcome ended = new Run(engine, options.chosen).execute(job::bind);
        if (!ended.account().passed()) {
          FailedChecks failed = new FailedChecks(ended.account());
          failed.addNote(ended.effects());
          throw failed;
        }
        Result result = new Result(ended.account(), ended.tables(), ended.workspace());
        if (!outcome.complete(result)) {
          result.close();
        }
      } finally {
        turns.release();
      }
    } catch (Throwable e) {
      outcome.completeExceptionally(e);
    }
  }

  /** A run that has published its result by now has succeeded after all. */
  private static Result cancel(
      CancellableThread worker, CompletableFuture<Result> outcome, String message) {
    worker.cancel();
    Uninterruptibles.joinUninterruptibly(worker, CLEAN_UP_MILLIS, TimeUnit.MILLISECONDS);
    outcome.cancel(false);
    if (outcome.isCompletedExceptionally()) {
      RunFailedException cancelled = new RunFailedException(message);
      cancelled.addNote(
          outcome
              .handle(
                  (result, failure) ->
                      failure instanceof HivejoinException known ? known.notes().strip() : "")
              .join());
      throw cancelled;
    }
    return outcome.join();
  }

  private static HivejoinException explain(Throwable failure) {
    if (failure instanceof HivejoinException known) {
      return known;
    }
    if (Throwables.getCausalChain(failure).stream().anyMatch(OutOfMemoryError.class::isInstance)) {
      return Failures.outOfMemory(failure);
    }
    return Throwables.getCausalChain(failure).stream()
        .filter(IOException.class::isInstance)
        .findFirst()
        .map(
            cause ->
                new RunFailedException(
                    "scratch files failed: " + Failures.reason((IOException) cause), failure))
        .orElseGet(() -> new RunFailedException("internal error: " + failure, failure));
  }

  /** Returns the HiveQL that a run would send, without starting Hive. */
  public static String sqlOf(Job job, RunOptions options) {
    return Listing.of(job::bind, options.chosen);
  }

  @Override
  public void close() {
    engine.close();
  }
}

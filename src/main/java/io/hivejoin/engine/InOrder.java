package io.hivejoin.engine;

import com.google.common.base.Throwables;
import io.hivejoin.error.RunFailedException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;

/** Runs jobs on all cores, and hands their results to the calling thread in the jobs' order. */
public final class InOrder<R> implements AutoCloseable {
  // A job may hold a row group of Parquet or a stripe of ORC.
  private static final long HEAP_PER_THREAD = 400L << 20;

  private final int threads =
      (int)
          Math.max(
              1,
              Math.min(
                  Runtime.getRuntime().availableProcessors(),
                  Runtime.getRuntime().maxMemory() / HEAP_PER_THREAD));
  private final ExecutorService pool =
      Executors.newFixedThreadPool(threads, work -> new CancellableThread(work, "hivejoin-worker"));
  private final Deque<Future<R>> pending = new ArrayDeque<>();
  private final IOConsumer<R> taker;

  public InOrder(IOConsumer<R> taker) {
    this.taker = taker;
  }

  public static <T, R> void map(List<T> items, IOFunction<T, R> job, IOConsumer<R> taker)
      throws IOException {
    try (InOrder<R> jobs = new InOrder<>(taker)) {
      for (T item : items) {
        jobs.add(() -> job.apply(item));
      }
      jobs.finish();
    }
  }

  /** Waits for earlier jobs, so that few results are held at a time. */
  public void add(IOSupplier<R> job) throws IOException {
    if (pending.size() == 2 * threads) {
      takeFirst();
    }
    pending.add(pool.submit(job::get));
  }

  /** Hands over the results of all jobs so far. */
  public void finish() throws IOException {
    while (!pending.isEmpty()) {
      takeFirst();
    }
  }

  private void takeFirst() throws IOException {
    CancellableThread.check();
    try {
      taker.accept(pending.remove().get());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("cancelled", e);
    } catch (ExecutionException e) {
      Throwables.propagateIfPossible(e.getCause(), IOException.class);
      throw new IOException(e);
    }
  }

  /** Waits for the jobs to give up, so that none writes into a folder that is being removed. */
  @Override
  public void close() {
    boolean interrupted = Thread.interrupted();
    pool.shutdownNow();
    try {
      pool.awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}

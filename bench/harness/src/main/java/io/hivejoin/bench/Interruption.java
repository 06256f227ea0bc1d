package io.hivejoin.bench;

import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;

/** Turns Ctrl-C and SIGTERM into an interrupt, so that a run's process and folder are removed. */
final class Interruption {
  private Interruption() {}

  /** The JVM does not end before {@code work} has. */
  static int cleanlyStoppable(IntSupplier work) {
    Thread worker = Thread.currentThread();
    Semaphore finished = new Semaphore(0);
    Runnable stop =
        () -> {
          worker.interrupt();
          finished.acquireUninterruptibly();
        };
    Runtime.getRuntime().addShutdownHook(new Thread(stop));
    try {
      return work.getAsInt();
    } finally {
      finished.release();
    }
  }
}

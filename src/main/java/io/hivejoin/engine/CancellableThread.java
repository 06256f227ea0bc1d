package io.hivejoin.engine;

import io.hivejoin.error.RunFailedException;
import java.util.concurrent.atomic.AtomicBoolean;

/** A thread that remembers being cancelled. Hive and Hadoop swallow interrupts in many places. */
public final class CancellableThread extends Thread {
  private final AtomicBoolean cancelled = new AtomicBoolean();
  private final Caller caller = Caller.current();

  public CancellableThread(Runnable work, String name) {
    super(work, name);
    setDaemon(true);
  }

  /** It works for the same caller as the thread that made it. */
  @Override
  public void run() {
    caller.takeThread();
    super.run();
  }

  public void cancel() {
    cancelled.set(true);
    interrupt();
  }

  /** Fails if the current thread was cancelled or interrupted. */
  public static void check() {
    Thread current = Thread.currentThread();
    if (current.isInterrupted()
        || (current instanceof CancellableThread ours && ours.cancelled.get())) {
      throw new RunFailedException("cancelled");
    }
  }

  /** Returns and clears the current thread's cancellation, so that it can clean up. */
  static boolean takeCancellation() {
    boolean remembered =
        Thread.currentThread() instanceof CancellableThread thread
            && thread.cancelled.getAndSet(false);
    return Thread.interrupted() || remembered;
  }

  /** Undoes {@link #takeCancellation}. */
  static void cancelAgain() {
    if (Thread.currentThread() instanceof CancellableThread thread) {
      thread.cancel();
    } else {
      Thread.currentThread().interrupt();
    }
  }
}

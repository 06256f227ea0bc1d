package io.hivejoin.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hivejoin.engine.Scratch;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.util.ShutdownHookManager;

/** The process behind {@code run.sh}. */
public final class Main {
  private static final long CLEAN_UP_SECONDS = 12;
  private static final int TERMINATED = 143;

  private Main() {}

  public static void main(String[] args) {
    Console console = Console.ofProcess();
    Logging.configure(List.of(args).contains("--verbose"));
    ClassArchive.discardIfUnusable();
    Thread main = Thread.currentThread();
    CountDownLatch finished = new CountDownLatch(1);
    AtomicBoolean signalled = new AtomicBoolean();
    // Ctrl-C and SIGTERM cancel the run, and wait for it to clean up. That must come before
    // Hadoop's other hooks: one stops Tez, and a query would then wait for it forever.
    ShutdownHookManager.get()
        .addShutdownHook(
            () -> {
              signalled.set(true);
              main.interrupt();
              haltLater();
              Uninterruptibles.awaitUninterruptibly(finished);
            },
            Integer.MAX_VALUE,
            2 * CLEAN_UP_SECONDS,
            TimeUnit.SECONDS);
    // The last hook, after Tez has stopped.
    ShutdownHookManager.get().addShutdownHook(Scratch::removeRevived, 0);
    int status = new Cli(console).run(args);
    finished.countDown();
    // All is cleaned up by now, and Hadoop's own shutdown hooks would only wait for idle threads.
    if (!signalled.get()) {
      ShutdownHookManager.get().clearShutdownHooks();
      System.exit(status);
    }
  }

  /** Ends the process even if a task or a hook hangs. A later run removes its scratch folders. */
  private static void haltLater() {
    CompletableFuture.delayedExecutor(CLEAN_UP_SECONDS, TimeUnit.SECONDS, Runnable::run)
        .execute(() -> Runtime.getRuntime().halt(TERMINATED));
  }
}

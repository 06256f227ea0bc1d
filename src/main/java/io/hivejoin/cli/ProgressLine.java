package io.hivejoin.cli;

import java.io.PrintStream;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** One line on a terminal that says what a long run is doing, and is wiped at its end. */
final class ProgressLine implements AutoCloseable {
  private static final String WIPE = "\r\033[K";

  private final PrintStream terminal;
  private final Timer timer = new Timer("hivejoin-progress", true);
  private final long started = System.nanoTime();
  private volatile String doing = "starting";
  private boolean closed;

  ProgressLine(PrintStream terminal) {
    this.terminal = terminal;
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            draw();
          }
        },
        1000,
        250);
  }

  void update(String stage, double share) {
    doing = stage + (share > 0 && share < 1 ? " " + Math.round(share * 100) + "%" : "");
  }

  private synchronized void draw() {
    if (!closed) {
      terminal.print(
          WIPE + doing + "  " + TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - started) + " s");
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    timer.cancel();
    terminal.print(WIPE);
  }
}

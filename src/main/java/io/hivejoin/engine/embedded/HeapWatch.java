package io.hivejoin.engine.embedded;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.concurrent.TimeUnit;

/**
 * Tells when the heap is as good as full. Java itself goes on collecting for minutes before it says
 * so, and meanwhile no thread gets on, not even the one that takes a signal.
 */
final class HeapWatch {
  private static final long PATIENCE_MILLIS = 5_000;
  private static final double MOST_OF_THE_TIME = 0.75;
  private static final double FULL = 0.95;

  private long since = now();
  private long collectingBefore = millisCollecting();
  private boolean wasFull;

  /** Returns whether the heap has stayed full for some seconds, most of them spent collecting. */
  boolean isExhausted() {
    boolean full = ManagementFactory.getMemoryPoolMXBeans().stream().anyMatch(HeapWatch::isFull);
    long elapsed = now() - since;
    if (full && wasFull) {
      if (elapsed < PATIENCE_MILLIS) {
        return false;
      }
      if (millisCollecting() - collectingBefore > MOST_OF_THE_TIME * elapsed) {
        return true;
      }
    }
    wasFull = full;
    since = now();
    collectingBefore = millisCollecting();
    return false;
  }

  /** Of the heap's pools, only that of long-lived objects supports a threshold. */
  private static boolean isFull(MemoryPoolMXBean pool) {
    if (pool.getType() != MemoryType.HEAP || !pool.isUsageThresholdSupported()) {
      return false;
    }
    MemoryUsage usage = pool.getUsage();
    return usage.getUsed() > FULL * usage.getMax();
  }

  private static long millisCollecting() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
        .sum();
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}

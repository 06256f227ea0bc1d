package io.hivejoin.hive.scan;

import com.google.common.collect.Lists;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.value.ColumnProfile;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The profiles of all columns of some files, found on all cores. */
final class Profiles {
  // Fixed, so that what is found does not depend on the number of cores.
  private static final long PART_BYTES = 8L << 20;

  private final List<ColumnProfile> columns = new ArrayList<>();
  private final Set<Integer> withQuotedLineBreaks = new HashSet<>();
  private final Map<Integer, LastRecord> lastRecords = new HashMap<>();
  private final Set<Integer> skipped;
  private long records;

  private Profiles(int columnCount, Set<Integer> skipped, ReadOptions options) {
    this.skipped = skipped;
    while (columns.size() < columnCount) {
      columns.add(new ColumnProfile(options));
    }
  }

  static Profiles of(
      List<FilePiece> files,
      int columnCount,
      Set<Integer> skipped,
      ReadOptions options,
      Configuration conf) {
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      Supplier<Profiles> empty = () -> new Profiles(columnCount, skipped, options);
      Profiles profiles = readAll(files, empty, pool, conf);
      if (profiles.withQuotedLineBreaks.isEmpty()) {
        return profiles;
      }
      // Parts of those files may have started inside a value, so all that was found is in doubt.
      List<FilePiece> unsplit =
          Lists.transform(
              files,
              file -> profiles.hasQuotedLineBreak(file.fileNumber) ? file.unsplittable() : file);
      Profiles again = readAll(unsplit, empty, pool, conf);
      again.withQuotedLineBreaks.addAll(profiles.withQuotedLineBreaks);
      return again;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RunFailedException("cancelled", e);
    } catch (ExecutionException e) {
      String badInput = BadInputException.foundIn(String.valueOf(e.getMessage()));
      throw badInput == null
          ? new RunFailedException("the files could not be read: " + e.getMessage(), e)
          : new BadInputException(badInput, e);
    } finally {
      pool.shutdownNow();
    }
  }

  private static Profiles readAll(
      List<FilePiece> files, Supplier<Profiles> empty, ExecutorService pool, Configuration conf)
      throws InterruptedException, ExecutionException {
    Deque<Future<Profiles>> parts = new ArrayDeque<>();
    for (List<FilePiece> group : SplitPlanner.plan(files, PART_BYTES, true, conf)) {
      parts.add(pool.submit(() -> empty.get().read(group, conf)));
    }
    Profiles all = empty.get();
    while (!parts.isEmpty()) {
      all.addLater(parts.remove().get());
    }
    return all;
  }

  private Profiles read(List<FilePiece> pieces, Configuration conf) throws IOException {
    for (FilePiece piece : pieces) {
      try (RecordSource source = CheckedRecords.skippingBad(piece, conf)) {
        for (RecordBatch batch = source.next(); batch != null; batch = source.next()) {
          if (Thread.interrupted()) {
            throw new InterruptedIOException();
          }
          records += batch.records.size();
          lastRecords.put(piece.fileNumber, new LastRecord(batch.records));
          for (int column = 0; column < columns.size(); column++) {
            if (!skipped.contains(column)) {
              columns.get(column).add(batch.records, piece.layout, column, piece.fileNumber);
            }
          }
        }
      } catch (BadInputException e) {
        if (!String.valueOf(e.getMessage()).contains(TableScan.NEEDS_UNSPLIT)) {
          throw e;
        }
        withQuotedLineBreaks.add(piece.fileNumber);
      }
    }
    return this;
  }

  private void addLater(Profiles later) {
    records += later.records;
    lastRecords.putAll(later.lastRecords);
    withQuotedLineBreaks.addAll(later.withQuotedLineBreaks);
    for (int column = 0; column < columns.size(); column++) {
      columns.get(column).addLater(later.columns.get(column));
    }
  }

  ColumnProfile column(int index) {
    return columns.get(index);
  }

  @Nullable LastRecord lastRecord(int file) {
    return lastRecords.get(file);
  }

  long records() {
    return records;
  }

  boolean hasQuotedLineBreak(int file) {
    return withQuotedLineBreaks.contains(file);
  }
}

package io.hivejoin.run.check;

import io.hivejoin.engine.Workspace;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.report.TextReport;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Refuses a join whose result cannot fit the disk. A join that writes its rows along with its
 * account is stopped once they far outgrow its inputs, so that they can be counted first.
 */
final class Runaway {
  /** Stops a statement whose rows are to be counted before they are written. */
  static final class Suspected extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final long SMALL_RESULT = 256L << 20;
  private static final int GROWTH = 4;
  private static final int SAMPLE = 1 << 20;

  private final Workspace workspace;
  private final long mostBytes;
  private double bytesPerRow;

  Runaway(Workspace workspace, long inputBytes) {
    this.workspace = workspace;
    mostBytes = SMALL_RESULT + GROWTH * inputBytes;
  }

  Runnable watcherOf(Path folder) {
    return () -> {
      try {
        List<FileStatus> files = filesIn(folder);
        if (files.stream().mapToLong(FileStatus::getLen).sum() > mostBytes) {
          measure(Collections.max(files, Comparator.comparingLong(FileStatus::getLen)));
          throw new Suspected();
        }
      } catch (IOException moved) {
        // Hive renames the files of a finished task.
      }
    };
  }

  private List<FileStatus> filesIn(Path folder) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (FileStatus entry : workspace.files(folder).listStatus(folder)) {
      files.addAll(entry.isDirectory() ? filesIn(entry.getPath()) : List.of(entry));
    }
    return files;
  }

  private void measure(FileStatus file) throws IOException {
    try (InputStream in = workspace.files(file.getPath()).open(file.getPath())) {
      byte[] start = in.readNBytes(SAMPLE);
      bytesPerRow =
          (double) start.length
              / Math.max(
                  1, IntStream.range(0, start.length).filter(at -> start[at] == '\n').count());
    }
  }

  /** Takes the columns of a result of text, or zero for a table, which may be compressed. */
  void requireRoom(Findings.Chain chain, int columns) {
    long free = workspace.freeBytes().orElse(Long.MAX_VALUE);
    long rows = chain.audit().joined();
    if (chain.audit().form().weight().isEmpty()
        && rows > chain.audit().entered()
        && rows * Math.max(bytesPerRow, Math.max(1, columns)) > free) {
      Account.Step worst =
          Collections.max(chain.steps(), Comparator.comparingLong(Account.Step::extra));
      throw new RunFailedException(
          chain.statement().statement().where()
              + "the join would give "
              + TextReport.count(rows, "row")
              + ", which cannot fit the "
              + FileUtils.byteCountToDisplaySize(free)
              + " of free disk. Keys that repeat in join "
              + worst.name()
              + ", with the rows that each adds: "
              + TextReport.keys(worst.repeatedKeys()));
    }
  }
}

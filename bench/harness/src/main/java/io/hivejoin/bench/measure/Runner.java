package io.hivejoin.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.bench.common.Job;
import io.hivejoin.bench.contender.Contender;
import io.hivejoin.bench.contender.Launch;
import io.hivejoin.bench.data.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs a contender once, in a private folder under {@code workRoot}, and measures it. */
public record Runner(Path workRoot, Duration timeout) {
  private static final int LOG_LINES_SHOWN = 30;

  public Run run(Contender contender, Job job, Path data)
      throws IOException, InterruptedException, RunFailedException {
    try (TemporaryFolder work = new TemporaryFolder(workRoot)) {
      Launch launch = contender.launch(job, data, work.path());
      Path log = work.path().resolve("output.log");
      Path peakKilobytes = work.path().resolve("peak-kilobytes.txt");
      ProcessBuilder builder =
          new ProcessBuilder(underGnuTime(launch.command(), peakKilobytes))
              .directory(work.path().toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile());
      builder.environment().putAll(launch.environment());

      long start = System.nanoTime();
      await(builder.start(), log);
      double seconds = (System.nanoTime() - start) / 1e9;

      launch.exportRows(work.path());
      if (!Files.exists(launch.result())) {
        throw failure("no result", log);
      }
      return new Run(
          seconds,
          Long.parseLong(Files.readString(peakKilobytes).strip()) / 1024.0,
          Results.digest(job, launch, work.path()));
    }
  }

  /** The kernel tells a process's peak memory only to its parent, and Java does not ask. */
  private static List<String> underGnuTime(List<String> command, Path report) {
    List<String> timed = new ArrayList<>(List.of("time", "--format=%M", "--output=" + report));
    timed.addAll(command);
    return timed;
  }

  private void await(Process process, Path log)
      throws IOException, InterruptedException, RunFailedException {
    try {
      process.getOutputStream().close();
      if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
        throw failure("not finished after " + timeout.toSeconds() + " s", log);
      }
    } finally {
      killIfRunning(process.toHandle());
    }
    if (process.exitValue() != 0) {
      throw failure("exit status " + process.exitValue(), log);
    }
  }

  /** Waits for the end, so that nothing writes to the work folder while it is being removed. */
  private static void killIfRunning(ProcessHandle process) {
    if (process.isAlive()) {
      List<ProcessHandle> tree = Stream.concat(process.descendants(), Stream.of(process)).toList();
      tree.forEach(ProcessHandle::destroyForcibly);
      tree.forEach(member -> member.onExit().completeOnTimeout(member, 5, TimeUnit.SECONDS).join());
    }
  }

  private static RunFailedException failure(String reason, Path log) throws IOException {
    List<String> lines = new String(Files.readAllBytes(log), UTF_8).lines().toList();
    List<String> last = lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size());
    return new RunFailedException(
        reason + "\n" + String.join("\n", last).indent(4).stripTrailing());
  }
}

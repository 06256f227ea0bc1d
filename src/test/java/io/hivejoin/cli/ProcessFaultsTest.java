package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Result;
import io.hivejoin.job.Samples;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The children have a heap of 512 MB. */
@Tag("slow")
class ProcessFaultsTest extends ChildProcessTest {
  @Test
  void signalCancelsAndCleansUpAndALaterRunCleansUpAfterAKill() throws Exception {
    write("out.tsv", "old\n");
    Process killed = start("sql -o out.tsv --force", endlessScript());
    await(() -> !inScratch("_tez_session_dir/").isEmpty());
    killed.destroyForcibly().waitFor();
    List<Path> abandoned = inScratch("owner.lock").stream().map(Path::getParent).toList();
    assertThat(abandoned).isNotEmpty();

    Process live = start("sql -o out.tsv --force", endlessScript());
    await(
        () ->
            abandoned.stream().noneMatch(Files::exists)
                && !inScratch("_tez_session_dir/").isEmpty());
    List<Path> inUse = inScratch("owner.lock");
    finish(start("grandparents --family /dev/stdin"), CHAIN).hasRows("ann|cy");
    assertThat(inScratch("owner.lock")).containsExactlyInAnyOrderElementsOf(inUse);

    live.toHandle().destroy();
    finish(live, "").fails(143, "cancelled");
    assertThat(scratch()).isEmptyDirectory();
    assertThat(read("out.tsv")).isEqualTo("old\n");
  }

  @Test
  void closedPipeEndsTheRunQuietly() throws Exception {
    write("f", lines(200_000, child -> "c" + child + "\tp") + "p\tg\n");
    Process process = start("grandparents --family f --quiet");
    process.getInputStream().close();
    assertThat(process.getErrorStream().readAllBytes()).isEmpty();
    assertThat(process.waitFor()).isEqualTo(141);
    assertThat(scratch()).isEmptyDirectory();
  }

  @Test
  void gzippedLookupLargerThanTheHeapIsShuffled() throws Exception {
    String name = "x".repeat(2000);
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("teacher.gz")), 1 << 16)) {
      for (int course = 0; course < 300_000; course++) {
        out.write((course + "\t" + name + "\n").getBytes(UTF_8));
      }
    }
    write("student", "ann\t7\n");
    call("teachers --student student --teacher teacher.gz")
        .hasRows("ann|" + name)
        .says("so it was shuffled");
  }

  @Test
  void lookupThatOutgrowsTheHeapFailsTheRun() throws Exception {
    try (Writer out = Files.newBufferedWriter(folder.resolve("teacher"))) {
      for (int course = 0; course < 600; course++) {
        out.write(course + "\t" + "x".repeat(1_000_000) + "\n");
      }
    }
    write("student", "ann\t599\n");
    call("teachers --student student --teacher teacher --mapjoin-limit 1g")
        .fails(4, "out of memory");
  }

  @Test
  void batchProgramPrintsOnlyItsOwnLinesAndCanExit() throws Exception {
    Outcome outcome = finish(child(Batch.class, List.of()).start(), "").succeeds();
    assertThat(outcome.out()).isEqualTo("4 rows\n[main]\n");
    assertThat(outcome.err()).isEmpty();
  }

  /** Runs a job, and prints the threads that would keep Java alive. */
  static final class Batch {
    public static void main(String[] args) {
      try (Hivejoin hive = Hivejoin.embedded();
          Result result = hive.run(Samples.job("logins"))) {
        System.out.println(result.rows().size() + " rows");
      }
      System.out.println(
          Thread.getAllStackTraces().keySet().stream()
              .filter(thread -> !thread.isDaemon())
              .map(Thread::getName)
              .toList());
    }
  }

  @Test
  void longLookupValueIsNotHeldOnceForEachRow() throws Exception {
    write("teacher", "7\t" + "x".repeat(400_000) + "\n");
    write("student", "s1\t7\n".repeat(1100));
    call("teachers --student student --teacher teacher -o out.tsv").succeeds().says("1,100 rows");
    assertThat(folder.resolve("out.tsv")).hasSize("student\tteacher\n".length() + 1100L * 400_004);
  }
}

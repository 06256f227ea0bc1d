package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.function.IntFunction;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Large shuffles, in which the sorter of Tez 0.10.4 filled the heap. */
@Tag("slow")
class SmallHeapTest extends ChildProcessTest {
  private void writeLines(String name, int count, IntFunction<String> line) throws IOException {
    try (OutputStream file = Files.newOutputStream(folder.resolve(name));
        Writer out =
            new BufferedWriter(
                new OutputStreamWriter(
                    name.endsWith(".gz") ? new GZIPOutputStream(file, 1 << 16) : file, UTF_8))) {
      for (int number = 1; number <= count; number++) {
        out.write(line.apply(number) + "\n");
      }
    }
  }

  /** Starts Java with the collector and compiler that run.sh gives it. */
  private Process startWith(String heap, String line) throws IOException {
    ProcessBuilder builder = child(Main.class, words(line)).directory(folder.toFile());
    builder.command().removeAll(List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    builder.command().addAll(1, List.of("-Xmx" + heap, "-XX:+UseParallelGC"));
    return builder.start();
  }

  @Test
  void loginsOfFiveMillionUsersFitIn512Megabytes() throws Exception {
    writeLines("user.gz", 5_000_000, id -> id + "\tAnn\tX");
    write("sex", "0\tM\n1\tF\n");
    write("login", "7\t1\t20240301\n5000000\t1\t20240302\n");
    Outcome outcome =
        finish(startWith("512m", "logins --login login --user user.gz --sex sex"), "");
    outcome.hasRows("Ann|F|1; Ann|F|1");
  }

  @Test
  void tenMillionRowsAreComparedInTwoGigabytes() throws Exception {
    writeLines("student", 10_000_000, id -> "s" + id + "\t" + id % 100);
    writeLines("teacher", 100, id -> id % 100 + "\tt" + id % 100);
    writeLines("expected", 10_000_000, id -> "s" + id + "\tt" + id % 100);
    finish(
            startWith(
                "2g", "teachers --student student --teacher teacher --expect expected -o out"),
            "")
        .succeeds()
        .says("10,000,000 rows");
  }
}

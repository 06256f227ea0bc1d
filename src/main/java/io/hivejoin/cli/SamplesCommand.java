package io.hivejoin.cli;

import io.hivejoin.engine.Failures;
import io.hivejoin.error.BadInputException;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.job.ScriptJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs each folder of {@code data/}: a job's inputs by their names, and {@code expected.tsv}. */
final class SamplesCommand extends HiveCommand {
  SamplesCommand(Console console) {
    super(
        "samples",
        console,
        "Runs every sample in data/, and checks each against its expected file.");
    addHiveOptions();
  }

  @Override
  int execute() throws IOException {
    Path data = Path.of(System.getProperty("hivejoin.root", "")).resolve("data");
    List<Path> samples;
    try (Stream<Path> folders = Files.list(data)) {
      samples = folders.filter(Files::isDirectory).sorted().toList();
    } catch (IOException e) {
      throw new BadInputException(data + ": " + Failures.reason(e), e);
    }
    try (Hivejoin hive = connect()) {
      for (Path sample : samples) {
        console.print("== " + sample.getFileName() + "\n");
        options.sort().expect(shown(sample.resolve("expected.tsv")));
        runAndShow(hive, jobOf(sample), true);
        console.print("\n");
      }
    }
    console.err().println("All " + samples.size() + " samples gave their expected rows.");
    return 0;
  }

  /** A sample is of the script in its folder, or else of the built-in job of its name. */
  private static Job jobOf(Path sample) {
    String name = sample.getFileName().toString();
    if (name.equals("ancestors")) {
      return Job.ancestors(shown(sample.resolve("family")));
    }
    Path script = sample.resolve(name + ".hql");
    ScriptJob job = Files.exists(script) ? Job.script(script) : Job.named(name);
    job.header().inputs().forEach(input -> job.with(input, shown(sample.resolve(input))));
    return job;
  }

  private static String shown(Path path) {
    Path here = Path.of("").toAbsolutePath();
    return (path.startsWith(here) ? here.relativize(path) : path).toString();
  }
}

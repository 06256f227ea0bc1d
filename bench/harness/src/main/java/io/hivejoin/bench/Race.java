package io.hivejoin.bench;

import io.hivejoin.bench.contender.Contender;
import io.hivejoin.bench.data.DataCache;
import io.hivejoin.bench.data.Workload;
import io.hivejoin.bench.measure.RowDigest;
import io.hivejoin.bench.measure.Run;
import io.hivejoin.bench.measure.RunFailedException;
import io.hivejoin.bench.measure.Runner;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The schedule of runs.
 *
 * @param witness runs once, outside the table, when there is only one contender's rows to compare
 */
record Race(
    List<Contender> contenders,
    Contender witness,
    int rounds,
    DataCache data,
    Runner runner,
    Consumer<String> progress) {

  /** Lets each contender build itself and fill its caches on disk before anything counts. */
  void warmUp() throws IOException, InterruptedException {
    for (Contender contender : contenders) {
      attempt(contender, Workload.SAMPLE, "warm-up");
    }
  }

  /** Contenders take turns, so that a change in the machine's load falls on all of them. */
  Standings run(Workload workload) throws IOException, InterruptedException {
    loadIntoPageCache(data.folderOf(workload));
    Map<Contender, List<Run>> runs = new LinkedHashMap<>();
    contenders.stream()
        .filter(contender -> contender.supports(workload.job()))
        .forEach(contender -> runs.put(contender, new ArrayList<>()));
    Map<Contender, Outcome> outcomes = new LinkedHashMap<>();
    for (int round = 1; round <= rounds; round++) {
      for (Map.Entry<Contender, List<Run>> entry : runs.entrySet()) {
        Contender contender = entry.getKey();
        if (!outcomes.containsKey(contender)) {
          attempt(contender, workload, round + "/" + rounds)
              .ifPresentOrElse(
                  entry.getValue()::add, () -> outcomes.put(contender, Outcome.Fault.FAILED));
        }
      }
    }
    runs.keySet().removeAll(outcomes.keySet());

    Optional<RowDigest> agreed = agreedRows(workload, runs);
    runs.forEach(
        (contender, own) ->
            outcomes.put(
                contender,
                agreed.map(rows -> Outcome.of(own, rows)).orElse(Outcome.Fault.UNCONFIRMED)));
    return new Standings(workload, agreed, outcomes);
  }

  private Optional<RowDigest> agreedRows(Workload workload, Map<Contender, List<Run>> runs)
      throws IOException, InterruptedException {
    List<List<Run>> voters = new ArrayList<>(runs.values());
    if (runs.size() == 1 && !runs.containsKey(witness)) {
      voters.add(attempt(witness, workload, "witness").stream().toList());
    }
    return Outcome.agreedRows(voters);
  }

  private Optional<Run> attempt(Contender contender, Workload workload, String occasion)
      throws IOException, InterruptedException {
    String label = workload.name() + " " + occasion + " " + contender.name() + ": ";
    try {
      Run run = runner.run(contender, workload.job(), data.folderOf(workload));
      progress.accept(
          String.format(
              Locale.ROOT,
              "%s%.1f s, %.0f MB, %s",
              label,
              run.seconds(),
              run.peakMegabytes(),
              run.digest()));
      return Optional.of(run);
    } catch (RunFailedException failure) {
      progress.accept(label + failure.getMessage());
      return Optional.empty();
    }
  }

  /** Otherwise the first contender alone would wait for the disk. */
  private static void loadIntoPageCache(Path folder) throws IOException {
    try (Stream<Path> tree = Files.walk(folder)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        Files.copy(file, OutputStream.nullOutputStream());
      }
    }
  }
}

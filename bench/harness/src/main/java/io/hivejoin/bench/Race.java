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
 * @param witnesses the first that is not in the race runs once, outside the tables, when there is
 *     only one engine's rows to compare
 */
record Race(
    List<Contender> witnesses,
    int rounds,
    DataCache data,
    Runner runner,
    Consumer<String> progress) {

  /** A shorter run is repeated until it has had this long, since chance moves it the most. */
  private static final double SECONDS_OF_A_TURN = 3;

  private static final double SECONDS_TO_WARM_A_SERVER = 10;

  /** Lets each contender build itself and fill its caches on disk before anything counts. */
  void warmUp(List<Contender> contenders) throws IOException, InterruptedException {
    for (Contender contender : contenders) {
      if (contender.role() != Contender.Role.OPTION) {
        attempt(contender, Workload.SAMPLE, "warm-up");
      }
    }
  }

  /** Contenders take turns, so that a change in the machine's load falls on all of them. */
  Standings run(Workload workload, List<Contender> contenders)
      throws IOException, InterruptedException {
    loadIntoPageCache(data.folderOf(workload.data()));
    Map<Contender, List<Run>> runs = new LinkedHashMap<>();
    contenders.forEach(contender -> runs.put(contender, new ArrayList<>()));
    Map<Contender, Outcome> outcomes = new LinkedHashMap<>();
    for (int round = 1; round <= rounds; round++) {
      for (Map.Entry<Contender, List<Run>> entry : runs.entrySet()) {
        Contender contender = entry.getKey();
        if (!outcomes.containsKey(contender)
            && !takeTurn(contender, workload, round, entry.getValue())) {
          outcomes.put(contender, Outcome.Fault.FAILED);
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

  /** Returns whether all of its runs succeeded. */
  private boolean takeTurn(Contender contender, Workload workload, int round, List<Run> runs)
      throws IOException, InterruptedException {
    if (round == 1 && contender.role() == Contender.Role.SERVER) {
      repeat(contender, workload, "warm-up", SECONDS_TO_WARM_A_SERVER, new ArrayList<>());
    }
    return repeat(contender, workload, round + "/" + rounds, SECONDS_OF_A_TURN, runs);
  }

  private boolean repeat(
      Contender contender, Workload workload, String occasion, double atLeast, List<Run> runs)
      throws IOException, InterruptedException {
    double seconds = 0;
    while (seconds < atLeast) {
      Optional<Run> run = attempt(contender, workload, occasion);
      if (run.isEmpty()) {
        return false;
      }
      runs.add(run.get());
      seconds += run.get().seconds();
    }
    return true;
  }

  /** All ways to run hivejoin share one vote. */
  private Optional<RowDigest> agreedRows(Workload workload, Map<Contender, List<Run>> runs)
      throws IOException, InterruptedException {
    Map<String, List<Run>> voters = new LinkedHashMap<>();
    runs.forEach(
        (contender, own) ->
            voters
                .computeIfAbsent(
                    contender.role() == Contender.Role.PEER ? contender.name() : "hivejoin",
                    engine -> new ArrayList<>())
                .addAll(own));
    if (voters.size() == 1) {
      Contender witness = witnesses.get(runs.containsKey(witnesses.get(0)) ? 1 : 0);
      voters.put(witness.name(), attempt(witness, workload, "witness").stream().toList());
    }
    return Outcome.agreedRows(voters.values());
  }

  private Optional<Run> attempt(Contender contender, Workload workload, String occasion)
      throws IOException, InterruptedException {
    String label = workload.name() + " " + occasion + " " + contender.name() + ": ";
    try {
      Run run = runner.run(contender, workload.job(), data.folderOf(workload.data()));
      progress.accept(
          String.format(
              Locale.ROOT,
              "%s%.2f s, %.0f MB, %s",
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

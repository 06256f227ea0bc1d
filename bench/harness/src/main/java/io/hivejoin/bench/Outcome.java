package io.hivejoin.bench;

import io.hivejoin.bench.measure.RowDigest;
import io.hivejoin.bench.measure.Run;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** How one contender did on one workload. */
sealed interface Outcome {
  /** The medians of runs that all gave the agreed rows. */
  record Timed(double seconds, double peakMegabytes) implements Outcome {}

  /** Why there is no figure. */
  enum Fault implements Outcome {
    FAILED,
    /** At least one run's rows are not those that most contenders gave. */
    DIFFERS,
    /** No rows were agreed on, so nothing says that these are right. */
    UNCONFIRMED
  }

  /** The rows given by at least two contenders, and by more of them than any other rows. */
  static Optional<RowDigest> agreedRows(Collection<List<Run>> runsOfEachContender) {
    Map<RowDigest, Integer> votes = new HashMap<>();
    for (List<Run> runs : runsOfEachContender) {
      runs.stream().map(Run::digest).distinct().forEach(rows -> votes.merge(rows, 1, Integer::sum));
    }
    int most = votes.values().stream().reduce(0, Math::max);
    List<RowDigest> leaders =
        votes.entrySet().stream()
            .filter(vote -> vote.getValue() == most)
            .map(Map.Entry::getKey)
            .toList();
    return most >= 2 && leaders.size() == 1 ? Optional.of(leaders.get(0)) : Optional.empty();
  }

  static Outcome of(List<Run> runs, RowDigest agreedRows) {
    if (!runs.stream().allMatch(run -> run.digest().equals(agreedRows))) {
      return Fault.DIFFERS;
    }
    return new Timed(median(runs, Run::seconds), median(runs, Run::peakMegabytes));
  }

  private static double median(List<Run> runs, ToDoubleFunction<Run> figure) {
    double[] sorted = runs.stream().mapToDouble(figure).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}

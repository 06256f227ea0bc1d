package io.hivejoin.bench;

import io.hivejoin.bench.contender.Contender;
import io.hivejoin.bench.data.Workload;
import io.hivejoin.bench.measure.RowDigest;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/** The outcomes on one workload. A contender that does not support its job has none. */
record Standings(
    Workload workload, Optional<RowDigest> agreedRows, Map<Contender, Outcome> outcomes) {

  boolean hasFault() {
    return outcomes.values().stream().anyMatch(Outcome.Fault.class::isInstance);
  }

  /** How many times as fast as the fastest rival the subject was. */
  OptionalDouble speedup(Contender subject) {
    if (!(outcomes.get(subject) instanceof Outcome.Timed own)) {
      return OptionalDouble.empty();
    }
    return outcomes.entrySet().stream()
        .filter(entry -> entry.getKey().role() == Contender.Role.RIVAL)
        .map(Map.Entry::getValue)
        .filter(Outcome.Timed.class::isInstance)
        .map(Outcome.Timed.class::cast)
        .mapToDouble(rival -> rival.seconds() / own.seconds())
        .min();
  }
}

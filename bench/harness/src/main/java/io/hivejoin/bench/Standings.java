package io.hivejoin.bench;

import io.hivejoin.bench.contender.Contender;
import io.hivejoin.bench.data.Workload;
import io.hivejoin.bench.measure.RowDigest;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The outcomes on one workload. A contender that did not run it has none. */
record Standings(
    Workload workload, Optional<RowDigest> agreedRows, Map<Contender, Outcome> outcomes) {

  boolean hasFault() {
    return outcomes.values().stream().anyMatch(Outcome.Fault.class::isInstance);
  }

  Optional<Outcome> of(String contender) {
    return outcomes.entrySet().stream()
        .filter(entry -> entry.getKey().name().equals(contender))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  List<String> namesOf(Contender.Role role) {
    return outcomes.keySet().stream()
        .filter(contender -> contender.role() == role)
        .map(Contender::name)
        .toList();
  }
}

package io.hivejoin.testing;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.hivejoin.run.check.Findings;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Hazard;
import io.hivejoin.verify.JoinChain;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** For each join of the scripts under test, the hazards that no test has given it. */
public final class JoinCoverage {
  /** A line may name one table in several joins; {@code number} tells them apart. */
  private record Place(String file, int line, String join, int number) {
    static final Comparator<Place> ORDER =
        Comparator.comparing(Place::file)
            .thenComparingInt(Place::line)
            .thenComparing(Place::join)
            .thenComparingInt(Place::number);

    static Place of(HqlStatement statement) {
      return new Place(statement.file(), statement.line(), "", 0);
    }

    @Override
    public String toString() {
      return file + ":" + line + ": " + (join.isEmpty() ? "" : "join " + join + ": ");
    }
  }

  private final Map<Place, Set<Hazard>> unmet = new HashMap<>();
  private final Map<Place, Boolean> reached = new HashMap<>();
  private final Set<String> notAccounted = new TreeSet<>();

  /** Starts with no join. */
  public JoinCoverage() {}

  /**
   * Takes a statement of a script before the script runs, as a failure may keep it from its turn.
   */
  synchronized void expect(HqlStatement statement) {
    if (!reached.containsKey(Place.of(statement))
        && (statement.startsWith("MERGE") || statement.names().contains("join"))) {
      ParsedStatement parsed = statement.parse();
      if (parsed.runsQueries()) {
        reached.put(Place.of(statement), false);
      }
    }
  }

  /** Takes what the account says of one statement. */
  synchronized void add(
      HqlStatement statement, List<Findings.Chain> chains, List<Account.Unaccounted> gaps) {
    if (!chains.isEmpty() || !gaps.isEmpty()) {
      reached.put(Place.of(statement), true);
    }
    Multiset<String> seen = HashMultiset.create();
    for (Findings.Chain found : chains) {
      JoinChain chain = found.audit().chain();
      for (int link = 0; link < chain.links().size(); link++) {
        Account.Step step = found.steps().get(link);
        JoinChain.Link join = chain.links().get(link);
        int number = seen.add(step.line() + step.name(), 1);
        unmet
            .computeIfAbsent(
                new Place(statement.file(), step.line(), step.name(), number),
                place -> EnumSet.allOf(Hazard.class))
            .removeIf(hazard -> hazard.isIn(step) || hazard.isRuledOut(chain, join));
      }
    }
    for (Account.Unaccounted gap : gaps) {
      notAccounted.add(
          new Place(statement.file(), statement.line(), gap.join(), 0)
              + "not accounted, as "
              + gap.reason());
    }
  }

  /** Returns a line for each join that a further test could cover, by file and line. */
  public synchronized List<String> gaps() {
    Map<Place, String> gaps = new TreeMap<>(Place.ORDER);
    reached.forEach(
        (place, wasReached) -> {
          if (!wasReached) {
            gaps.put(place, "no test got an account of this statement's joins");
          }
        });
    unmet.forEach(
        (place, hazards) -> {
          if (!hazards.isEmpty()) {
            gaps.put(
                place,
                hazards.stream()
                    .map(Hazard::toString)
                    .collect(joining(" or ", "no test gave it ", "")));
          }
        });
    return gaps.entrySet().stream().map(gap -> gap.getKey() + gap.getValue()).toList();
  }

  /** Returns the empty text if the scripts have no join. */
  public synchronized String report() {
    if (reached.isEmpty()) {
      return "";
    }
    return "Join coverage: %d of %d joins in full\n"
            .formatted(unmet.values().stream().filter(Set::isEmpty).count(), unmet.size())
        + Stream.concat(gaps().stream(), notAccounted.stream())
            .map(line -> "  " + line + "\n")
            .collect(joining());
  }
}

package io.hivejoin.generated;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.generated.Referee.Outcome;
import io.hivejoin.generated.Referee.Verdict;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/**
 * Hive, under our settings, gives DuckDB's rows. The properties {@code generated.seed} and {@code
 * generated.count} choose the queries.
 */
class GeneratedQueriesTest {
  private static final long FIRST = Long.getLong("generated.seed", 0);
  private static final int COUNT = Integer.getInteger("generated.count", 30);
  private static final int QUERIES_FOR_EACH_DATA_SET = 500;

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void hiveGivesDuckDbsRows(TestReporter reporter) throws SQLException {
    Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    List<String> wrong = new ArrayList<>();
    try (Referee referee = new Referee()) {
      for (long seed = FIRST; seed < FIRST + COUNT; seed++) {
        if (seed == FIRST || seed % QUERIES_FOR_EACH_DATA_SET == 0) {
          referee.load(new Tables(seed / QUERIES_FOR_EACH_DATA_SET));
        }
        for (boolean optimizer : List.of(true, false)) {
          Verdict verdict = referee.judge(Query.any(seed), optimizer);
          counts.merge(verdict.outcome(), 1, Integer::sum);
          if (verdict.outcome() == Outcome.DIFFERENT) {
            Query small = referee.shrink(seed, optimizer, Outcome.DIFFERENT);
            wrong.add(
                "seed %d, optimizer %s, map joins %s: %s: %s"
                    .formatted(
                        seed,
                        optimizer,
                        small.mapJoins(),
                        small.hiveQl(),
                        referee.judge(small, optimizer).detail()));
          }
        }
      }
    }
    reporter.publishEntry(counts.toString());
    assertThat(wrong).isEmpty();
    // Refusals and empty results show little.
    assertThat(counts.getOrDefault(Outcome.SAME_ROWS, 0))
        .as("%s", counts)
        .isGreaterThanOrEqualTo(COUNT);
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  @DisabledIfSystemProperty(named = "generated.url", matches = ".+")
  void hashedFullJoinsAreAsGoodAsSortedOnes() throws SQLException {
    List<Query> queries =
        LongStream.iterate(FIRST, seed -> seed + 1)
            .mapToObj(Query::withJoins)
            .filter(query -> query.mapJoins() && query.hiveQl().contains("FULL JOIN"))
            .limit(COUNT / 6 + 1)
            .toList();
    List<Outcome> outcomes = new ArrayList<>();
    SoftAssertions all = new SoftAssertions();
    try (Referee referee = new Referee()) {
      referee.load(new Tables(FIRST));
      for (Query query : queries) {
        for (boolean optimizer : List.of(true, false)) {
          referee.hashFullJoins(true);
          Verdict hashed = referee.judge(query, optimizer);
          outcomes.add(hashed.outcome());
          if (!List.of(Outcome.SAME_ROWS, Outcome.BOTH_EMPTY).contains(hashed.outcome())) {
            referee.hashFullJoins(false);
            all.assertThat(hashed.outcome())
                .as("optimizer %s: %s: %s", optimizer, query.hiveQl(), hashed.detail())
                .isEqualTo(referee.judge(query, optimizer).outcome())
                .isNotEqualTo(Outcome.DIFFERENT);
          }
        }
      }
    }
    all.assertAll();
    assertThat(outcomes).contains(Outcome.SAME_ROWS);
  }
}

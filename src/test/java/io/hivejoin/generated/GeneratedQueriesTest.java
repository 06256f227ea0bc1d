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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.Timeout;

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
}

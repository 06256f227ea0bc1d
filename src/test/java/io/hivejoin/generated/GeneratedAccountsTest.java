package io.hivejoin.generated;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/**
 * The account changes no row, and each figure equals a count in DuckDB. The properties {@code
 * generated.seed} and {@code generated.count} choose the queries.
 */
class GeneratedAccountsTest {
  private static final long FIRST = Long.getLong("generated.seed", 0);
  private static final int COUNT = Integer.getInteger("generated.count", 12);
  private static final int QUERIES_FOR_EACH_DATA_SET = 50;

  /** Stands in for {@code hj_again}, and misses every repeated row. */
  @SuppressWarnings("deprecation")
  public static final class NeverAgain extends UDF {
    public Boolean evaluate(Long id) {
      return false;
    }
  }

  @Test
  void repeatsAreCountedWhereHiveConvertsAKey() throws SQLException {
    try (AccountReferee referee = new AccountReferee()) {
      long seed = 248;
      referee.load(new Tables(seed / QUERIES_FOR_EACH_DATA_SET), false);
      referee.judge("seed " + seed, Query.withJoins(seed), true);
      assertThat(referee.faults).isEmpty();
      assertThat(referee.counts.count("joins compared")).isEqualTo(2);
    }
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.DAYS)
  void figuresAreDuckDbs(TestReporter reporter) throws SQLException {
    try (AccountReferee referee = new AccountReferee()) {
      for (long seed = FIRST; seed < FIRST + COUNT; seed++) {
        long dataSet = seed / QUERIES_FOR_EACH_DATA_SET;
        if (seed == FIRST || seed % QUERIES_FOR_EACH_DATA_SET == 0) {
          referee.load(new Tables(dataSet), dataSet % 4 == 3);
        }
        referee.judge("seed " + seed, Query.withJoins(seed), seed % 2 == 0);
      }
      reporter.publishEntry(referee.counts.toString());
      assertThat(referee.faults).as("%s", referee.counts).isEmpty();
      assertThat(referee.counts.count("joins compared"))
          .as("%s", referee.counts)
          .isGreaterThan(COUNT / 2);
    }
  }

  @Test
  @DisabledIfSystemProperty(named = "generated.url", matches = ".+")
  void plantedMiscountIsFound() throws SQLException {
    try (AccountReferee referee = new AccountReferee()) {
      referee.load(new Tables(0), false);
      referee.execute("CREATE TEMPORARY FUNCTION hj_again AS '" + NeverAgain.class.getName() + "'");
      for (long seed = 0; seed < 30 && referee.faults.isEmpty(); seed++) {
        referee.judge("seed " + seed, Query.withJoins(seed), false);
      }
      assertThat(referee.faults).anyMatch(fault -> fault.contains(", not ["));
    }
  }
}

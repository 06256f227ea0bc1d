package io.hivejoin.generated;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.hivejoin.error.RunFailedException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs generated queries on Hive and on DuckDB, and compares their rows. */
final class Referee implements AutoCloseable {
  enum Outcome {
    SAME_ROWS,
    BOTH_EMPTY,
    HIVE_REFUSED,
    HIVE_FAILED,
    DUCKDB_REFUSED,
    DIFFERENT
  }

  record Verdict(Outcome outcome, String detail) {}

  // Hive rounds averages, and products of more than 38 digits, to six places.
  private static final double ROUNDING = 2e-5;

  private final PlainHive hive = new PlainHive();
  private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");

  Referee() throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      statement.execute("SET threads = 1");
      // The fewer rewrites, the less of DuckDB has to be trusted.
      statement.execute("PRAGMA disable_optimizer");
    }
  }

  void load(Tables tables) throws SQLException {
    hive.execute("SET hive.cbo.enable=true");
    Target.statementsOf(tables).forEach(hive::execute);
    tables.loadInto(duckDb);
  }

  /** The runner does so for a full join whose smaller side fits into memory. */
  void hashFullJoins(boolean wanted) {
    hive.execute("SET hive.optimize.dynamic.partition.hashjoin=" + wanted);
  }

  Verdict judge(Query query, boolean optimizer) {
    Multiset<List<@Nullable String>> expected = HashMultiset.create();
    try (Statement statement = duckDb.createStatement();
        ResultSet rows = statement.executeQuery(query.duckSql())) {
      while (rows.next()) {
        expected.add(valuesOf(rows));
      }
    } catch (SQLException e) {
      return new Verdict(Outcome.DUCKDB_REFUSED, String.valueOf(e.getMessage()));
    }
    Multiset<List<@Nullable String>> actual = HashMultiset.create();
    hive.execute(
        "SET hive.cbo.enable=" + optimizer, "SET hive.auto.convert.join=" + query.mapJoins());
    try {
      hive.read(
          query.hiveQl(),
          rows -> {
            while (rows.next()) {
              actual.add(valuesOf(rows));
            }
          });
    } catch (RunFailedException e) {
      boolean ran = String.valueOf(e.getCause()).contains("Execution Error");
      return new Verdict(
          ran ? Outcome.HIVE_FAILED : Outcome.HIVE_REFUSED, String.valueOf(e.getMessage()));
    }
    List<List<@Nullable String>> missing = new ArrayList<>(Multisets.difference(expected, actual));
    List<List<@Nullable String>> extra = new ArrayList<>(Multisets.difference(actual, expected));
    missing.removeIf(
        row ->
            extra.stream()
                .filter(other -> close(row, other))
                .findFirst()
                .map(extra::remove)
                .orElse(false));
    if (missing.isEmpty() && extra.isEmpty()) {
      return new Verdict(expected.isEmpty() ? Outcome.BOTH_EMPTY : Outcome.SAME_ROWS, "");
    }
    return new Verdict(
        Outcome.DIFFERENT,
        "of "
            + expected.size()
            + " rows, Hive lacks "
            + some(missing)
            + " and adds "
            + some(extra));
  }

  private static String some(List<?> rows) {
    return rows.size() + " " + rows.subList(0, Math.min(4, rows.size()));
  }

  /** Marks numbers with #, and writes them without trailing zeros. */
  private static List<@Nullable String> valuesOf(ResultSet row) throws SQLException {
    List<@Nullable String> values = new ArrayList<>();
    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
      Object value = row.getObject(column);
      values.add(
          value instanceof Number number && Double.isFinite(number.doubleValue())
              ? "#" + new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
              : Objects.toString(value, null));
    }
    return values;
  }

  private static boolean close(List<@Nullable String> row, List<@Nullable String> other) {
    return IntStream.range(0, row.size())
        .allMatch(column -> close(row.get(column), other.get(column)));
  }

  private static boolean close(@Nullable String value, @Nullable String other) {
    if (value != null && other != null && value.startsWith("#") && other.startsWith("#")) {
      return Math.abs(
              Double.parseDouble(value.substring(1)) - Double.parseDouble(other.substring(1)))
          < ROUNDING;
    }
    return Objects.equals(value, other);
  }

  /** Returns the simplest form found of a seed's query that has the same outcome. */
  Query shrink(long seed, boolean optimizer, Outcome outcome) {
    Set<String> muted = new HashSet<>();
    Set<String> used = new HashSet<>();
    Query best = new QueryGenerator(false).query(new Dice(seed, "", muted, used));
    Set<String> tried = new HashSet<>();
    for (String path; (path = widestUntried(used, tried)) != null; ) {
      tried.add(path);
      muted.add(path);
      Set<String> stillUsed = new HashSet<>();
      Query simpler = new QueryGenerator(false).query(new Dice(seed, "", muted, stillUsed));
      if (simpler.equals(best) || judge(simpler, optimizer).outcome == outcome) {
        best = simpler;
        used = stillUsed;
      } else {
        muted.remove(path);
      }
    }
    return best;
  }

  private static @Nullable String widestUntried(Set<String> choices, Set<String> tried) {
    return choices.stream()
        .flatMap(
            choice ->
                IntStream.range(0, choice.length())
                    .filter(at -> choice.charAt(at) == '/')
                    .mapToObj(at -> choice.substring(0, at + 1)))
        .filter(path -> !tried.contains(path))
        .min(
            Comparator.comparing((String path) -> StringUtils.countMatches(path, '/'))
                .thenComparing(Comparator.naturalOrder()))
        .orElse(null);
  }

  @Override
  public void close() throws SQLException {
    hive.close();
    duckDb.close();
  }
}

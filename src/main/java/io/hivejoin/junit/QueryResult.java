package io.hivejoin.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.hivejoin.testing.TestSession;
import io.hivejoin.testing.TextTable;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Plan;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Assertions;

/** The rows, account and plan of a call. Each assertion returns the result, for the next one. */
public final class QueryResult {
  private final TestSession.Outcome outcome;

  QueryResult(TestSession.Outcome outcome) {
    this.outcome = outcome;
  }

  /** Returns the account of all statements of the call that gave this result. */
  public Account account() {
    return outcome.account();
  }

  public List<String> columns() {
    return outcome.table().columns();
  }

  /** Returns the rows as text, with null for NULL. */
  public List<List<@Nullable String>> rows() {
    return outcome.table().rows();
  }

  /**
   * Returns the rows as Java's numbers, booleans, {@code LocalDate} and {@code LocalDateTime}. All
   * else is a string, which for a complex type is JSON.
   */
  public List<List<@Nullable Object>> values() {
    return outcome.table().values();
  }

  /**
   * Asserts the header and the rows, in any order, of a text like that of {@link TestHive#table}.
   */
  public QueryResult assertRows(String text) {
    return assertNone(outcome.table().differenceFrom(TextTable.parse(text)));
  }

  /** Does the same with the text of a file. */
  public QueryResult assertRows(Path file) {
    return assertNone(outcome.table().differenceFrom(TextTable.read(file)));
  }

  public QueryResult assertRowsInOrder(String text) {
    return assertNone(outcome.table().differenceInOrderFrom(TextTable.parse(text)));
  }

  private QueryResult assertNone(Optional<String> difference) {
    difference.ifPresent(Assertions::fail);
    return this;
  }

  /** Asserts how many rows found no partner in a table, those with a NULL key included. */
  public QueryResult assertUnmatched(String table, long rows) {
    assertEquals(
        rows,
        joinsWith(table).mapToLong(Account.Step::unmatched).sum(),
        () ->
            "rows without a partner in %s, whose keys are %s"
                .formatted(table, keysOf(table, Account.Step::unmatchedKeys)));
    return this;
  }

  /** Asserts which keys multiplied rows, as a table repeats them; with no key, that none did. */
  public QueryResult assertRepeatedKeys(String table, String... keys) {
    assertEquals(
        Set.of(keys), keysOf(table, Account.Step::repeatedKeys), "keys that " + table + " repeats");
    return this;
  }

  private Set<String> keysOf(String table, Function<Account.Step, List<Account.Key>> kind) {
    return joinsWith(table)
        .flatMap(step -> kind.apply(step).stream())
        .map(key -> Optional.ofNullable(key.key()).orElse("NULL"))
        .collect(Collectors.toSet());
  }

  private Stream<Account.Step> joinsWith(String table) {
    String name = table.substring(table.indexOf('.') + 1);
    List<Account.Step> joins =
        account().steps().stream().filter(step -> step.name().equalsIgnoreCase(name)).toList();
    assertFalse(
        joins.isEmpty(),
        () ->
            "the account has no join with %s; it has %s, and could not follow %s"
                .formatted(
                    table,
                    account().steps().stream().map(Account.Step::name).toList(),
                    account().notAccounted().stream()
                        .map(gap -> gap.join() + ": " + gap.reason())
                        .toList()));
    return joins.stream();
  }

  /** Asserts that map joins hold just these tables in memory; with no table, that there is none. */
  public QueryResult assertMapJoined(String... tables) {
    assertEquals(
        Stream.of(tables).map(table -> table.toLowerCase(Locale.ROOT)).collect(Collectors.toSet()),
        outcome.plan().get().tablesInMemory(),
        "tables held in memory");
    return this;
  }

  /** Asserts that every map vertex is vectorized, and calls no function a row at a time. */
  public QueryResult assertVectorized() {
    Plan plan = outcome.plan().get();
    assertTrue(plan.mapsAreVectorized(), () -> "not all is vectorized in " + plan);
    return this;
  }
}

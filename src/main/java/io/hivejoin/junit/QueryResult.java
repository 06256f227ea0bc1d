package io.hivejoin.junit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows and the plan of a statement. Each assertion returns the result, for the next one. */
public final class QueryResult {
  private final List<String> columns = new ArrayList<>();
  private final List<List<@Nullable String>> rows = new ArrayList<>();
  private final Supplier<Plan> plan;

  private final Account account;

  QueryResult(Optional<RowFiles> given, Account account, Supplier<Plan> plan) {
    this.account = account;
    this.plan = plan;
    given.ifPresent(
        files -> {
          columns.addAll(files.columns());
          try (Stream<List<@Nullable String>> all = files.stream()) {
            all.forEach(rows::add);
          }
        });
  }

  /** Returns the account of all statements of the call that gave this result. */
  public Account account() {
    return account;
  }

  public List<String> columns() {
    return List.copyOf(columns);
  }

  /** Returns the rows as text, with null for NULL. */
  public List<List<@Nullable String>> rows() {
    return List.copyOf(rows);
  }

  /**
   * Asserts the header and the rows, in any order, of a text like that of {@link TestHive#table}.
   */
  public QueryResult assertRows(String text) {
    Multiset<List<@Nullable String>> expected = HashMultiset.create(rowsOf(text));
    Multiset<List<@Nullable String>> actual = HashMultiset.create(rows);
    assertTrue(
        expected.equals(actual),
        () ->
            "missing rows: "
                + Multisets.difference(expected, actual)
                + "; unexpected rows: "
                + Multisets.difference(actual, expected));
    return this;
  }

  public QueryResult assertRowsInOrder(String text) {
    assertEquals(rowsOf(text), rows, "rows");
    return this;
  }

  private List<List<@Nullable String>> rowsOf(String text) {
    TextTable expected = TextTable.parse(text);
    assertEquals(expected.header(), columns, "columns");
    return expected.rows();
  }

  /** Asserts that map joins hold just these tables in memory; with no table, that there is none. */
  public QueryResult assertMapJoined(String... tables) {
    assertEquals(
        Stream.of(tables).map(table -> table.toLowerCase(Locale.ROOT)).collect(Collectors.toSet()),
        plan.get().tablesInMemory(),
        "tables held in memory");
    return this;
  }

  /** Asserts that every map vertex is vectorized, and calls no function a row at a time. */
  public QueryResult assertVectorized() {
    assertTrue(plan.get().mapsAreVectorized(), () -> "not all is vectorized in " + plan.get());
    return this;
  }
}

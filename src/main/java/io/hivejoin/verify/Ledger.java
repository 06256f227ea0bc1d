package io.hivejoin.verify;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.JobHeader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** The rows of a script's account tables, summed. */
public final class Ledger {
  /** Why a step lost or gained rows. */
  public enum Outcome {
    /** No partner, and left out. */
    UNMATCHED,
    /** No partner, and kept. */
    KEPT,
    /** Left out by a condition. */
    FILTERED,
    /** A further row for a record, from a repeated key. */
    EXTRA,
    /** A row that no record of the first input gave. */
    ADDED,
    /** Merged into another row. */
    MERGED
  }

  static final int SHOWN_KEYS = 10;
  // The account's format puts the sum of the keys that it did not keep under this one.
  private static final Optional<String> OTHERS = Optional.of("");

  private record Heading(String step, Outcome outcome) {}

  private final Map<Heading, Map<Optional<String>, Long>> sums = new LinkedHashMap<>();

  /** Adds a row of an account table: step, outcome, key and n. */
  public void add(List<@Nullable String> row) {
    Outcome outcome = EnumUtils.getEnumIgnoreCase(Outcome.class, row.get(1));
    if (outcome == null) {
      throw new RunFailedException(
          "an account table holds the outcome '"
              + row.get(1)
              + "'; the known ones are "
              + Arrays.toString(Outcome.values()).toLowerCase(Locale.ROOT));
    }
    sums.computeIfAbsent(
            new Heading(String.valueOf(row.get(0)), outcome), heading -> new HashMap<>())
        .merge(
            Optional.ofNullable(row.get(2)), Long.parseLong(String.valueOf(row.get(3))), Long::sum);
  }

  public long total(String step, Outcome outcome) {
    return sums.getOrDefault(new Heading(step, outcome), Map.of()).values().stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  /** Returns the heaviest keys of some outcomes of a step. */
  public List<Account.Key> keys(String step, int most, Outcome... outcomes) {
    return Arrays.stream(outcomes)
        .flatMap(
            outcome -> sums.getOrDefault(new Heading(step, outcome), Map.of()).entrySet().stream())
        .filter(entry -> !entry.getKey().equals(OTHERS) && entry.getValue() > 0)
        .map(entry -> new Account.Key(entry.getKey().orElse(null), entry.getValue()))
        .sorted(
            Comparator.comparingLong(Account.Key::rows)
                .reversed()
                .thenComparing(key -> String.valueOf(key.key())))
        .limit(most)
        .toList();
  }

  /**
   * Follows the good records of the first input through the declared steps, and then any others.
   */
  public List<Account.Step> steps(List<JobHeader.Step> declared, long records) {
    Map<String, Boolean> isJoin = new LinkedHashMap<>();
    declared.forEach(step -> isJoin.put(step.name(), step.isJoin()));
    sums.keySet().forEach(heading -> isJoin.putIfAbsent(heading.step(), false));
    List<Account.Step> steps = new ArrayList<>();
    long rows = records;
    for (Map.Entry<String, Boolean> named : isJoin.entrySet()) {
      String name = named.getKey();
      Account.Step step = step(name, name, named.getValue(), rows);
      if (step.join() || step.change() != 0) {
        steps.add(step);
      }
      rows -= step.dropped();
    }
    return steps;
  }

  /** Returns a step that some rows entered, under the name that a user knows it by. */
  Account.Step step(String step, String name, boolean declaredJoin, long rows) {
    long unmatched = total(step, Outcome.UNMATCHED) + total(step, Outcome.KEPT);
    boolean join = declaredJoin || unmatched > 0;
    long nullKeys =
        Stream.of(Outcome.UNMATCHED, Outcome.KEPT)
            .mapToLong(
                outcome ->
                    sums.getOrDefault(new Heading(step, outcome), Map.of())
                        .getOrDefault(Optional.empty(), 0L))
            .sum();
    return new Account.Step(
        name,
        "",
        0,
        join,
        rows,
        join ? rows - unmatched : 0,
        unmatched,
        nullKeys,
        total(step, Outcome.UNMATCHED) + total(step, Outcome.FILTERED),
        total(step, Outcome.EXTRA),
        total(step, Outcome.ADDED),
        total(step, Outcome.MERGED),
        keys(step, SHOWN_KEYS, Outcome.UNMATCHED, Outcome.KEPT),
        keys(step, SHOWN_KEYS, Outcome.EXTRA),
        keys(step, SHOWN_KEYS, Outcome.MERGED),
        List.of());
  }

  /**
   * Checks three counts that were made apart: the readers' of the records, the query's of what each
   * step changed, and the runner's of the rows in the result's files.
   */
  public static Account.Check balance(long records, List<Account.Step> steps, long written) {
    long expected = records + steps.stream().mapToLong(Account.Step::change).sum();
    boolean balanced = expected == written && steps.stream().allMatch(step -> step.matched() >= 0);
    return new Account.Check(
        "account",
        balanced,
        balanced
            ? "the figures add up"
            : String.format(
                Locale.ROOT,
                "the figures do not add up: they give %,d rows, and %,d were written",
                expected,
                written));
  }
}

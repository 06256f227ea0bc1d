package io.hivejoin.run.check;

import static java.util.stream.Collectors.joining;

import io.hivejoin.error.CheckFailedException;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Audit;
import io.hivejoin.verify.Changes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known so far for an account. */
public final class Findings {
  /** What the account says of one chain of joins. */
  public record Chain(Ready statement, Audit audit, List<Account.Step> steps) {}

  public final List<Chain> chains = new ArrayList<>();
  public final List<Account.Input> copiedInputs = new ArrayList<>();
  public final List<Account.Unaccounted> notAccounted = new ArrayList<>();
  public final List<Account.Hint> hints = new ArrayList<>();
  public final List<Account.Check> checks = new ArrayList<>();
  public final List<String> warnings = new ArrayList<>();
  public @Nullable Changes changes;
  // Counting a result's rows takes a while, so these wait until the account is drawn up.
  private final List<Supplier<Account.Check>> balances = new ArrayList<>();

  /** The rows of the last query, for an account whose checks keep them back. */
  public LongSupplier withheld = () -> 0;

  /** Adds a comparison of counts that were made apart. */
  public void balance(Supplier<Account.Check> balance) {
    balances.add(balance);
  }

  /** Fails if a check has. */
  public void requirePassed() {
    String failed =
        checks.stream()
            .filter(check -> !check.passed())
            .map(check -> check.name() + ": " + check.detail())
            .collect(joining("\n"));
    if (!failed.isEmpty()) {
      throw new CheckFailedException(failed);
    }
  }

  /** Turns the balances into one check. */
  public void settleBalances() {
    balances.stream()
        .map(Supplier::get)
        .reduce((one, next) -> one.passed() ? next : one)
        .ifPresent(balance -> checks.add(0, balance));
    balances.clear();
  }

  public List<Account.Step> steps() {
    return chains.stream().flatMap(chain -> chain.steps().stream()).toList();
  }

  public Account account(
      String job,
      List<Account.Input> inputs,
      List<Account.Step> steps,
      long written,
      double seconds) {
    settleBalances();
    List<String> all = new ArrayList<>(warnings);
    steps.stream()
        .filter(step -> step.join() && step.rows() > 0 && step.matched() == 0)
        .forEach(
            step ->
                all.add(
                    "nothing matched in join "
                        + step.name()
                        + "; check the keys"
                        + (inputs.isEmpty() ? "" : " and the layouts above")));
    return new Account(
        job,
        Stream.concat(inputs.stream(), copiedInputs.stream()).toList(),
        steps,
        List.copyOf(notAccounted),
        List.copyOf(hints),
        changes,
        written,
        checks.stream().distinct().toList(),
        List.copyOf(all),
        seconds);
  }
}

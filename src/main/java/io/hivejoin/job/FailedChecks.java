package io.hivejoin.job;

import static java.util.stream.Collectors.joining;

import io.hivejoin.error.CheckFailedException;
import io.hivejoin.verify.Account;

/** A run whose checks failed, with its account. */
public final class FailedChecks extends CheckFailedException {
  private static final long serialVersionUID = 1L;
  private final transient Account account;

  FailedChecks(Account account) {
    super(
        account.checks().stream()
            .filter(check -> !check.passed())
            .map(check -> check.name() + ": " + check.detail())
            .collect(joining("\n")));
    this.account = account;
  }

  public Account account() {
    return account;
  }
}

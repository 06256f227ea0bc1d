package io.hivejoin.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.hivejoin.hive.scan.Receipts;
import io.hivejoin.job.RunOptions;
import io.hivejoin.report.TextReport;
import io.hivejoin.run.check.NearMisses;
import io.hivejoin.run.input.BadRecords;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.Outputs;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.JobHeader;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Ledger;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Draws up the account of an execution, and adds the checks that follow from it. */
final class Accountant {
  private final Program program;
  private final Execution execution;
  private final RunOptions options;
  private final Map<Input, Receipts> receipts = new LinkedHashMap<>();
  private final List<Account.Step> steps = new ArrayList<>();
  private final CompletableFuture<Long> counted;
  private long written;

  Accountant(Program program, Execution execution, RunOptions options) throws IOException {
    this.program = program;
    this.execution = execution;
    this.options = options;
    for (Input input : program.inputs()) {
      receipts.put(input, execution.receipts(input));
    }
    // Counting reads the whole result, and so goes on beside the rest.
    counted =
        CompletableFuture.supplyAsync(
            () -> execution.results().stream().mapToLong(RowFiles::count).sum());
  }

  /** Stops the run if an input has bad records, unless they go to a file of rejects. */
  void settleBadRecords(Outputs outputs) throws IOException {
    BadRecords bad = new BadRecords(receipts, execution.workspace.conf);
    if (options.rejects == null) {
      bad.refuse(", or set bad records aside with --rejects FILE");
    } else {
      outputs.draftRejects(bad);
    }
  }

  void followRows() throws IOException {
    written = counted.join();
    warnOfGuesses();
    if (execution.results().isEmpty()) {
      return;
    }
    if (!execution.hasLedger()) {
      if (options.strict) {
        execution.checks.add(
            new Account.Check(
                "strict",
                false,
                "the script keeps no account table, so unmatched rows cannot be told"));
      }
      return;
    }
    Receipts first = requireNonNull(receipts.get(program.inputs().get(0)));
    long records = first.records() - first.bad();
    Ledger ledger = execution.ledger();
    NearMisses nearMisses = new NearMisses(program, execution.session, ledger);
    ledger
        .steps(program.steps(), records)
        .forEach(step -> steps.add(step.withNearMisses(nearMisses.of(step))));

    RowFiles result = execution.results().get(0);
    RowFiles accounted = execution.accountedRows(result);
    long joined = accounted.folder.equals(result.folder) ? written : accounted.count();
    execution.checks.add(Ledger.balance(records, steps, joined));
    steps.stream()
        .filter(step -> step.join() && step.rows() > 0 && step.matched() == 0)
        .forEach(
            step ->
                execution.warnings.add(
                    "nothing matched in join "
                        + step.name()
                        + "; check the keys and the layouts above"));
    if (options.strict) {
      execution.checks.add(strictness());
    }
    if (joined != written) {
      steps.add(Account.Step.ofLastQuery(joined, written));
    }
  }

  private void warnOfGuesses() {
    for (Input input : program.inputs()) {
      List<Input.Part> guessed =
          input.parts().stream().filter(part -> part.finding().guessedHeader()).toList();
      if (!guessed.isEmpty()) {
        execution.warnings.add(
            Excerpt.visible(guessed.get(0).file().name())
                + (guessed.size() > 1 ? " and " + (guessed.size() - 1) + " more" : "")
                + ": took '"
                + Iterables.getLast(guessed.get(0).finding().skipped())
                + "' for a header; if it is data, say --no-header");
      }
    }
  }

  private Account.Check strictness() {
    Set<String> selfJoins =
        program.steps().stream()
            .filter(JobHeader.Step::isSelfJoin)
            .map(JobHeader.Step::name)
            .collect(Collectors.toSet());
    String unmatched =
        steps.stream()
            .filter(step -> step.unmatched() > 0 && !selfJoins.contains(step.name()))
            .map(
                step ->
                    TextReport.count(step.unmatched(), "row")
                        + " found no match in join "
                        + step.name()
                        + ": "
                        + TextReport.keys(step.unmatchedKeys()))
            .collect(joining("; "));
    return new Account.Check(
        "strict",
        unmatched.isEmpty(),
        unmatched.isEmpty() ? "no row lacks a match that it should have" : unmatched);
  }

  Account account(double seconds) {
    return new Account(
        program.name(),
        receipts.entrySet().stream()
            .map(input -> input.getKey().account(input.getValue()))
            .toList(),
        List.copyOf(steps),
        List.copyOf(execution.hints),
        written,
        List.copyOf(execution.checks),
        List.copyOf(execution.warnings),
        seconds);
  }
}

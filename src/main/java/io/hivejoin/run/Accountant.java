package io.hivejoin.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hivejoin.hive.scan.Receipts;
import io.hivejoin.run.check.Findings;
import io.hivejoin.run.input.BadRecords;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.Outputs;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.Account;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;

/** Draws up the account of a run. */
final class Accountant {
  private final Program program;
  private final StatementRunner runner;
  private final Findings findings;
  private final ProgramBindings bindings;
  private final Options options;
  private Map<Input, Receipts> receipts = Map.of();
  private List<Account.Input> inputs = List.of();
  private List<Account.Step> steps = List.of();
  private CompletableFuture<Long> counted = CompletableFuture.completedFuture(0L);

  Accountant(Program program, StatementRunner runner, ProgramBindings bindings, Options options) {
    this.program = program;
    this.runner = runner;
    this.findings = runner.findings();
    this.bindings = bindings;
    this.options = options;
  }

  /** Warns of each input whose header was told from its look alone, or under --strict fails. */
  void judgeGuessedHeaders() {
    program.inputs().forEach(this::judgeGuessedHeaders);
    findings.requirePassed();
  }

  private void judgeGuessedHeaders(Input input) {
    List<Input.Part> guessed =
        input.parts().stream().filter(part -> part.finding().guessedHeader()).toList();
    if (guessed.isEmpty()) {
      return;
    }
    String files =
        Excerpt.visible(guessed.get(0).file().name())
            + (guessed.size() > 1 ? " and " + (guessed.size() - 1) + " more" : "");
    String header = Iterables.getLast(guessed.get(0).finding().skipped());
    if (options.strict) {
      findings.checks.add(
          new Account.Check(
              "strict",
              false,
              files
                  + ": '"
                  + header
                  + "' may be a header or data, and --strict does not guess; say --header or --no-header"));
    } else {
      findings.warnings.add(
          files + ": took '" + header + "' for a header; if it is data, say --no-header");
    }
  }

  /** Stops the run if an input has bad records, unless they go to a file of rejects. */
  void settleInputs(List<RowFiles> results, Outputs outputs, Configuration conf) {
    // Counting reads the whole result, and so goes on beside the rest.
    List<RowFiles> tables = List.copyOf(results);
    boolean stopped = tables.isEmpty() && !findings.checks.stream().allMatch(Account.Check::passed);
    counted =
        CompletableFuture.supplyAsync(
            () ->
                stopped
                    ? findings.withheld.getAsLong()
                    : tables.stream().mapToLong(RowFiles::count).sum());
    receipts = bindings.bound.settle(false);
    inputs =
        receipts.entrySet().stream()
            .map(input -> input.getKey().account(input.getValue(), conf))
            .toList();
    receipts.keySet().stream()
        .filter(input -> !program.inputs().contains(input))
        .forEach(this::judgeGuessedHeaders);
    bindings.refuseBadRecords(receipts);
    outputs.draftRejects(new BadRecords(receipts, conf));
  }

  void followRows(List<RowFiles> results) {
    if (!program.isJob()) {
      steps = findings.steps();
      return;
    }
    Receipts first = requireNonNull(receipts.get(program.inputs().get(0)));
    JobSteps job = new JobSteps(program, findings, first.records() - first.bad());
    Optional<RowFiles> result = results.stream().findFirst();
    steps =
        bindings.own.hasLedger() && result.isPresent()
            ? job.ofLedger(
                bindings.own.ledger(),
                runner.nearMisses(),
                bindings.own.accountedRows(result.get()),
                result.get(),
                options.strict)
            : job.ofJoins(result);
  }

  Account account(double seconds) {
    return findings.account(program.name(), inputs, List.copyOf(steps), counted.join(), seconds);
  }
}

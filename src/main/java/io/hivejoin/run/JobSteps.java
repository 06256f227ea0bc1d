package io.hivejoin.run;

import io.hivejoin.run.check.Findings;
import io.hivejoin.run.check.JoinChecks;
import io.hivejoin.run.check.NearMisses;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.JobHeader;
import io.hivejoin.script.query.Source;
import io.hivejoin.script.query.TableName;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Audit;
import io.hivejoin.verify.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows the records of a job's first input to its result. */
final class JobSteps {
  private final Program program;
  private final Findings findings;
  private final long records;

  /** Takes the good records of the first input. */
  JobSteps(Program program, Findings findings, long records) {
    this.program = program;
    this.findings = findings;
    this.records = records;
  }

  /** Returns the steps of a script's own account tables, which are about {@code accounted}. */
  List<Account.Step> ofLedger(
      Ledger ledger, NearMisses nearMisses, RowFiles accounted, RowFiles result, boolean strict) {
    List<Account.Step> steps = new ArrayList<>();
    ledger
        .steps(program.steps(), records)
        .forEach(
            step ->
                steps.add(step.withNearMisses(nearMisses.of(step.name(), ledger, step.name()))));
    findings.checks.add(Ledger.balance(records, steps, accounted.count()));
    if (strict) {
      Set<String> selfJoins =
          program.steps().stream()
              .filter(JobHeader.Step::isSelfJoin)
              .map(JobHeader.Step::name)
              .collect(Collectors.toSet());
      findings.checks.add(
          JoinChecks.strictly(
              steps.stream().filter(step -> !selfJoins.contains(step.name())).toList(),
              Stream.empty()));
    }
    if (accounted.count() != result.count()) {
      steps.add(
          Account.Step.ofMerge("last query", "", accounted.count(), result.count(), List.of()));
    }
    return steps;
  }

  /**
   * Returns the joins and, if they are one chain from the first input, what comes before and after.
   */
  List<Account.Step> ofJoins(Optional<RowFiles> result) {
    if (findings.chains.size() != 1 || !findings.notAccounted.isEmpty()) {
      return findings.steps();
    }
    Findings.Chain found = findings.chains.get(0);
    Audit audit = found.audit();
    Source first = audit.chain().block().sources().get(0);
    if (!first.tablesBelow().equals(List.of(TableName.of(program.inputs().get(0).table())))) {
      return found.steps();
    }
    String place = found.statement().written().place();
    List<Account.Step> steps = new ArrayList<>();
    if (first.keepsEachRow(audit.form().weight().isPresent()) && audit.form().countsFiltered()) {
      findings.balance(() -> Ledger.balance(records, List.of(), audit.offered()));
    }
    steps.add(Account.Step.ofFilter("before the joins", place, records, audit.offered()));
    steps.add(
        Account.Step.ofFilter(declaredName(0, "WHERE"), place, audit.offered(), audit.entered()));
    steps.addAll(found.steps());
    result.ifPresent(
        rows ->
            steps.add(
                audit.chain().isRowwise() && !audit.chain().givesEachJoinedRow()
                    ? Account.Step.ofFilter(
                        declaredName(1, "WHERE"), place, audit.joined(), rows.count())
                    : Account.Step.ofMerge(
                        declaredName(1, "last query"),
                        place,
                        audit.joined(),
                        rows.count(),
                        audit.heaviestRows())));
    steps.removeIf(step -> !step.join() && step.change() == 0);
    return steps;
  }

  /**
   * The header's first {@code @step} names the filter before the joins, and its second what follows
   * them.
   */
  private String declaredName(int index, String otherwise) {
    return program.steps().stream()
        .filter(step -> !step.isJoin())
        .map(JobHeader.Step::name)
        .skip(index)
        .findFirst()
        .orElse(otherwise);
  }
}

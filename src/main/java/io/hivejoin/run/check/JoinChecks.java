package io.hivejoin.run.check;

import static java.util.stream.Collectors.joining;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.report.TextReport;
import io.hivejoin.script.Directive;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.Relation;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.JoinChain;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges the joins of a statement: by the checks in its comments, and by {@code --strict}. */
public final class JoinChecks {
  private JoinChecks() {}

  /** Returns whether a statement has checks, and refuses one that names none of its joins. */
  public static boolean areIn(Ready ready) {
    List<String> tables =
        ready.statement().directives().stream()
            .flatMap(directive -> tableOf(directive).stream())
            .toList();
    ParsedStatement joining =
        ready.parsed().mergeAsQuery().map(ParsedStatement::of).orElse(ready.parsed());
    List<Relation> joined =
        joining.blocks().stream()
            .flatMap(block -> block.joins().stream())
            .map(join -> join.right().relation())
            .toList();
    for (String table : tables) {
      if (!joining.runsQueries()
          || joined.stream().noneMatch(relation -> relation.answersTo(table))) {
        throw new WrongCallException(
            ready.statement().where()
                + "@check "
                + Excerpt.of(table)
                + ": a check names the table to the right of a JOIN"
                + (joined.isEmpty() || !joining.runsQueries()
                    ? ", and the statement below it runs none"
                    : ", here "
                        + joined.stream().map(Relation::name).distinct().collect(joining(" or "))));
      }
    }
    return !tables.isEmpty();
  }

  private static Optional<String> tableOf(Directive directive) {
    if (directive instanceof Directive.Unique unique) {
      return Optional.of(unique.table());
    }
    return directive instanceof Directive.Matched matched
        ? Optional.of(matched.table())
        : Optional.empty();
  }

  /** Takes the chains of the statement. A check holds for each join with its table. */
  public static List<Account.Check> of(Ready ready, List<Findings.Chain> chains) {
    List<Account.Check> checks = new ArrayList<>();
    for (Directive directive : ready.statement().directives()) {
      tableOf(directive)
          .ifPresent(
              table -> {
                List<Account.Step> steps =
                    stepsWith(
                        chains, (chain, link) -> link.join().right().relation().answersTo(table));
                long written =
                    ready.parsed().blocks().stream()
                        .flatMap(block -> block.joins().stream())
                        .filter(join -> join.right().relation().answersTo(table))
                        .count();
                if (steps.size() < Math.max(1, written)) {
                  checks.add(
                      new Account.Check(
                          "check",
                          false,
                          ready.statement().where()
                              + "the join with "
                              + table
                              + " is not accounted"));
                }
                steps.forEach(
                    step -> checks.add(judge(directive, step, ready.statement().where())));
              });
    }
    return checks;
  }

  private static List<Account.Step> stepsWith(
      List<Findings.Chain> chains, BiPredicate<JoinChain, JoinChain.Link> wanted) {
    List<Account.Step> steps = new ArrayList<>();
    for (Findings.Chain found : chains) {
      JoinChain chain = found.audit().chain();
      IntStream.range(0, chain.links().size())
          .filter(link -> wanted.test(chain, chain.links().get(link)))
          .forEach(link -> steps.add(found.steps().get(link)));
    }
    return steps;
  }

  private static Account.Check judge(Directive directive, Account.Step step, String where) {
    if (directive instanceof Directive.Matched least) {
      boolean passed =
          BigDecimal.valueOf(step.matched())
                  .movePointRight(2)
                  .compareTo(least.percent().multiply(BigDecimal.valueOf(step.rows())))
              >= 0;
      String figures =
          where
              + step.name()
              + " matched "
              + TextReport.number(step.matched())
              + " of "
              + TextReport.count(step.rows(), "row");
      return new Account.Check(
          "check",
          passed,
          passed
              ? figures
              : figures
                  + ", less than "
                  + least.percent().toPlainString()
                  + "%; unmatched keys: "
                  + TextReport.keys(step.unmatchedKeys()));
    }
    return new Account.Check(
        "check",
        step.extra() == 0,
        where
            + step.name()
            + (step.extra() == 0
                ? " is unique"
                : " is not unique; repeated keys added "
                    + TextReport.count(step.extra(), "row")
                    + ": "
                    + TextReport.keys(step.repeatedKeys())));
  }

  /** The oldest rows of a self-join have no partner by their nature, so those are spared. */
  public static Account.Check strictly(
      List<Findings.Chain> chains, List<Account.Unaccounted> notAccounted) {
    return strictly(
        stepsWith(chains, (chain, link) -> !chain.isSelfJoin(link)), notAccounted.stream());
  }

  /** Takes the steps in which every row must find a partner. */
  public static Account.Check strictly(
      List<Account.Step> steps, Stream<Account.Unaccounted> notAccounted) {
    String faults =
        Stream.concat(
                steps.stream()
                    .filter(step -> step.unmatched() > 0)
                    .map(
                        step ->
                            at(step.statement())
                                + TextReport.count(step.unmatched(), "row")
                                + " found no match in join "
                                + step.name()
                                + ": "
                                + TextReport.keys(step.unmatchedKeys())),
                notAccounted.map(
                    join ->
                        at(join.statement())
                            + "join "
                            + join.join()
                            + " is not accounted: "
                            + join.reason()))
            .collect(joining("; "));
    return new Account.Check(
        "strict",
        faults.isEmpty(),
        faults.isEmpty() ? "no row lacks a match that it should have" : faults);
  }

  private static String at(String place) {
    return place.isEmpty() ? "" : place + ": ";
  }
}

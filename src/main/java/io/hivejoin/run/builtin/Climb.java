package io.hivejoin.run.builtin;

import static java.util.stream.Collectors.joining;

import io.hivejoin.run.Execution;
import io.hivejoin.run.Program;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.JobScript;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Ledger;
import io.hivejoin.verify.MapJoinSizing;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The self-join of a family to any depth. The loop is here, and its steps are in {@code
 * hql/ancestors}.
 */
public final class Climb implements Program.Body {
  // A longer stride saves statements, but finds each pair again by more paths.
  private static final int USUAL_STRIDE = 4;
  private static final int SHOWN_ON_CYCLES = 10;

  private static final HqlStatement TWO_LINKS_EACH =
      HqlStatement.of(
          "INSERT INTO ancestors_account SELECT 'both parents', 'added', NULL, 1 FROM pedigree");

  private final List<HqlStatement> step = Script.builtIn("ancestors/step").statements();
  private final JobScript first;
  private final boolean pedigree;
  private final int generations;
  private final Optional<String> person;
  // What the names of the tables of pairs start with.
  private final String pairs;

  /** Takes the script of the first generation, and maybe the one person to follow. */
  public Climb(JobScript first, boolean pedigree, int generations, Optional<String> person) {
    this.first = first;
    this.pedigree = pedigree;
    this.generations = generations;
    this.person = person;
    pairs = person.isPresent() ? "ancestors_of" : "ancestors";
  }

  /** Lists the first generation and the first step, which repeats with other numbers. */
  @Override
  public List<HqlStatement> statements(MapJoinSizing.Budget budget) {
    List<HqlStatement> statements = new ArrayList<>(List.of(Program.WITHOUT_OPTIMIZER));
    List<HqlStatement> links = first.statements(flag -> false);
    links = links.subList(0, links.size() - 1);
    statements.addAll(pedigree ? Pedigree.feeding(first, links) : links);
    if (pedigree) {
      statements.add(TWO_LINKS_EACH);
    }
    person.ifPresent(
        id ->
            statements.addAll(
                JoinScript.filled("ancestors/of", new Variables().text("person", id))));
    if (generations > 1) {
      statements.addAll(stepFrom(1, 2));
    }
    return statements;
  }

  private List<HqlStatement> stepFrom(int known, int reach) {
    Variables variables =
        new Variables()
            .code("pairs", pairs)
            .code("beyond", "ancestors_" + (person.isPresent() ? 1 : known))
            .code("known", String.valueOf(known))
            .code("reach", String.valueOf(reach));
    return step.stream().map(variables::apply).toList();
  }

  @Override
  public List<RowFiles> run(List<HqlStatement> statements, Execution execution) {
    for (HqlStatement statement : statements) {
      execution.run(statement);
    }
    if (pedigree) {
      execution.discard("ancestors_family");
    }
    int known = Math.min(2, generations);
    if (known == 2) {
      execution.discard(pairs + "_1");
    }
    long second = frontier(execution, known);
    for (long frontier = second;
        frontier > 0 && known < generations;
        frontier = frontier(execution, known)) {
      // While few pairs are this far apart, doubling the distance is cheap.
      int stride = frontier <= 4 * second ? known : Math.min(known, USUAL_STRIDE);
      int reach = (int) Math.min(generations, (long) known + (person.isPresent() ? 1 : stride));
      for (HqlStatement statement : stepFrom(known, reach)) {
        execution.run(statement);
      }
      execution.discard(pairs + "_" + known);
      known = reach;
    }
    warnOfCycles(execution, pairs + "_" + known);
    RowFiles rows = execution.resultOf(HqlStatement.of("SELECT * FROM " + pairs + "_" + known));
    if (person.isPresent()) {
      execution.discard("ancestors_1");
      if (rows.count() == 0) {
        execution
            .findings()
            .warnings
            .add("the family names no parent of '" + Excerpt.of(person.get()) + "'");
      }
    }
    return List.of(rows);
  }

  /** Returns how many pairs are just this far apart. With none, none is further. */
  private static long frontier(Execution execution, int generation) {
    return execution.ledger().keys("generations", Integer.MAX_VALUE, Ledger.Outcome.ADDED).stream()
        .filter(key -> String.valueOf(generation).equals(key.key()))
        .mapToLong(Account.Key::rows)
        .sum();
  }

  private static void warnOfCycles(Execution execution, String table) {
    List<String> names =
        execution
            .session()
            .column(
                HqlStatement.of(
                    "SELECT descendant FROM "
                        + table
                        + " WHERE descendant = ancestor ORDER BY descendant LIMIT "
                        + (SHOWN_ON_CYCLES + 1)));
    if (!names.isEmpty()) {
      execution
          .findings()
          .warnings
          .add(
              "on a cycle, and so their own ancestors: "
                  + names.stream().limit(SHOWN_ON_CYCLES).map(Excerpt::of).collect(joining(", "))
                  + (names.size() > SHOWN_ON_CYCLES ? ", and more" : ""));
    }
  }
}

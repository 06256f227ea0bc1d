package io.hivejoin.run.builtin;

import static java.util.stream.Collectors.joining;

import io.hivejoin.run.Execution;
import io.hivejoin.run.Program;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Ledger;
import io.hivejoin.verify.MapJoinSizing;
import java.util.ArrayList;
import java.util.List;

/**
 * The self-join of a family to any depth. The loop is here, and its steps are in {@code
 * hql/ancestors}.
 */
public final class Climb implements Program.Body {
  // A longer stride saves statements, but finds each pair again by more paths.
  private static final int USUAL_STRIDE = 4;
  private static final int SHOWN_ON_CYCLES = 10;

  private final List<HqlStatement> first = Script.builtIn("ancestors/ancestors").statements();
  private final List<HqlStatement> step = Script.builtIn("ancestors/step").statements();
  private final int generations;

  public Climb(int generations) {
    this.generations = generations;
  }

  /** Lists the first generation and the first step, which repeats with other numbers. */
  @Override
  public List<HqlStatement> statements(MapJoinSizing.Budget budget) {
    List<HqlStatement> statements = new ArrayList<>(List.of(Program.WITHOUT_OPTIMIZER));
    statements.addAll(first.subList(0, first.size() - 1));
    if (generations > 1) {
      statements.addAll(stepFrom(1, 2));
    }
    return statements;
  }

  private List<HqlStatement> stepFrom(int known, int reach) {
    Variables variables =
        new Variables().code("known", String.valueOf(known)).code("reach", String.valueOf(reach));
    return step.stream().map(variables::apply).toList();
  }

  @Override
  public List<RowFiles> run(List<HqlStatement> statements, Execution execution) {
    for (HqlStatement statement : statements) {
      execution.run(statement);
    }
    int known = Math.min(2, generations);
    if (known == 2) {
      execution.discard("ancestors_1");
    }
    long second = frontier(execution, known);
    for (long frontier = second;
        frontier > 0 && known < generations;
        frontier = frontier(execution, known)) {
      // While few pairs are this far apart, doubling the distance is cheap.
      int reach =
          (int)
              Math.min(
                  generations,
                  (long) known + (frontier <= 4 * second ? known : Math.min(known, USUAL_STRIDE)));
      for (HqlStatement statement : stepFrom(known, reach)) {
        execution.run(statement);
      }
      execution.discard("ancestors_" + known);
      known = reach;
    }
    warnOfCycles(execution, "ancestors_" + known);
    return List.of(execution.resultOf(HqlStatement.of("SELECT * FROM ancestors_" + known)));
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

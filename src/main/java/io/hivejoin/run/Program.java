package io.hivejoin.run;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.Engine;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.JobHeader;
import io.hivejoin.script.Variables;
import io.hivejoin.verify.MapJoinSizing;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A job bound to its files.
 *
 * @param variables gives each execution a fresh set
 * @param lookupKeys for the name of each join step, the positions (from 1) of its lookup's keys
 */
public record Program(
    String name,
    Engine.Catalog catalog,
    List<Input> inputs,
    List<JobHeader.Step> steps,
    Map<String, List<Integer>> lookupKeys,
    Supplier<Variables> variables,
    Program.Body body) {
  /** The part of a job that runs statements. */
  public interface Body {
    /** Returns the statements that a run with this much memory for lookups starts from. */
    List<HqlStatement> statements(MapJoinSizing.Budget budget);

    /** Runs them and returns the tables of the result; none if a check has stopped it. */
    default List<RowFiles> run(List<HqlStatement> statements, Execution execution)
        throws IOException {
      for (HqlStatement statement : statements.subList(0, statements.size() - 1)) {
        execution.run(statement);
      }
      return List.of(execution.resultOf(Iterables.getLast(statements)));
    }

    /** Returns the body of a script that only fills account tables. */
    static Body withoutResult(List<HqlStatement> all) {
      return new Body() {
        @Override
        public List<HqlStatement> statements(MapJoinSizing.Budget budget) {
          return all;
        }

        @Override
        public List<RowFiles> run(List<HqlStatement> statements, Execution execution)
            throws IOException {
          for (HqlStatement statement : statements) {
            execution.run(statement);
          }
          return List.of();
        }
      };
    }
  }

  public Input input(String inputName) {
    return inputs.stream()
        .filter(input -> input.name().equals(inputName))
        .findFirst()
        .orElseThrow();
  }
}

package io.hivejoin.script;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Puts the statements of each file that a script sources in the place of its {@code source}. */
public final class Sourcing {
  private static final int DEEPEST = 32;

  private final Variables variables;
  private final Function<String, List<HqlStatement>> reader;
  private final BiConsumer<HqlStatement, HqlStatement> taker;

  private Sourcing(
      Variables variables,
      Function<String, List<HqlStatement>> reader,
      BiConsumer<HqlStatement, HqlStatement> taker) {
    this.variables = variables;
    this.reader = reader;
    this.taker = taker;
  }

  /** Hands each statement to {@code taker}: as it is written, and with its variables replaced. */
  public static void expand(
      List<HqlStatement> statements,
      Variables variables,
      Function<String, List<HqlStatement>> reader,
      BiConsumer<HqlStatement, HqlStatement> taker) {
    new Sourcing(variables, reader, taker).expand(statements, 0);
  }

  private void expand(List<HqlStatement> statements, int depth) {
    for (HqlStatement statement : statements) {
      HqlStatement applied = variables.apply(statement);
      if (applied.text().startsWith("!")) {
        throw new RunFailedException(
            statement.where()
                + "a line with ! is a command to Hive's shell, not HiveQL. Remove it, or write it as !sh COMMAND and use ./run.sh beeline -f");
      }
      if (applied.sourcedFile().isEmpty()) {
        taker.accept(statement, applied);
      } else if (depth == DEEPEST) {
        throw new WrongCallException(
            statement.where() + "the scripts source each other without end");
      } else {
        expand(reader.apply(applied.sourcedFile().get()), depth + 1);
      }
    }
  }
}

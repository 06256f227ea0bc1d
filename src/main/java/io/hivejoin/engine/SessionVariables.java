package io.hivejoin.engine;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Variables;
import java.util.Optional;

/** The variables that a session of Hive has, those of its settings and environment included. */
public record SessionVariables(HiveSession session) {
  /** Returns a text with its variables replaced as the session would replace them. */
  public String resolve(String text) {
    return text.contains("${") && !session.setting("hive.variable.substitute").equals("false")
        ? Variables.replaceAsHiveDoes(text, this::variable)
        : text;
  }

  private Optional<String> variable(String name) {
    if (name.contains("=")) {
      return Optional.empty();
    }
    try {
      return Optional.of(String.join("\n", session.column(HqlStatement.of("SET " + name))))
          .filter(said -> said.startsWith(name + "="))
          .map(said -> said.substring(name.length() + 1));
    } catch (RunFailedException notSet) {
      return Optional.empty();
    }
  }
}

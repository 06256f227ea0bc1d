package io.hivejoin.run;

import io.hivejoin.engine.TableInfo;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.input.KnownTables;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.ParsedStatement;
import java.util.Optional;

/**
 * What a run does with the tables of its statements. A plain connection leaves them as they are.
 */
public interface Bindings {
  Bindings NONE = new Bindings() {};

  /**
   * Readies the tables that a statement makes, reads or changes, and returns it as it is to run.
   */
  default ParsedStatement bind(
      HqlStatement written, ParsedStatement statement, KnownTables tables) {
    return statement;
  }

  /** Fails if what was read so far must not reach anything that lasts. */
  default void beforeLastingChange() {}

  /** Returns the input that a table stands over, for a statement that reads it. */
  default Optional<Input> inputOf(TableInfo table) {
    return Optional.empty();
  }

  /** Returns the program whose statements these are. */
  default Optional<Program> program() {
    return Optional.empty();
  }

  /** Returns whether the script fills account tables itself. */
  default boolean keepsOwnAccount() {
    return false;
  }
}

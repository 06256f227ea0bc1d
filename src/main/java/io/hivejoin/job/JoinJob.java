package io.hivejoin.job;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.Program;
import io.hivejoin.run.builtin.JoinScript;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.input.JoinSide;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The join of any two inputs. A key is a column's name, or its position from 1. */
public final class JoinJob extends Job {
  /** Which rows the result has. */
  public enum How {
    /** Each pair of rows with equal keys. */
    INNER,
    /** The pairs, and the left rows without a partner. */
    LEFT,
    /** The pairs, and the right rows without a partner. */
    RIGHT,
    /** The pairs, and all rows without a partner. */
    FULL,
    /** The left rows with a partner, once each. */
    SEMI,
    /** The left rows without a partner. */
    ANTI
  }

  private static final List<String> SIDES = List.of("left", "right");

  private final String left;
  private final String right;
  private final List<String> leftKeys = new ArrayList<>();
  private final List<String> rightKeys = new ArrayList<>();
  private How how = How.INNER;
  private String relation = "m:m";

  JoinJob(String left, String right) {
    this.left = left;
    this.right = right;
  }

  /** Adds a key that is the same on both sides. */
  public JoinJob on(String key) {
    return on(key, key);
  }

  public JoinJob on(String leftKey, String rightKey) {
    if (leftKey.isBlank() || rightKey.isBlank()) {
      throw new WrongCallException("--on takes KEY or KEY=KEY, and a key cannot be empty");
    }
    leftKeys.add(leftKey.strip());
    rightKeys.add(rightKey.strip());
    return this;
  }

  public JoinJob how(How kind) {
    how = kind;
    return this;
  }

  /**
   * Fails the run if a key repeats on a side that {@code 1:1}, {@code 1:m} or {@code m:1} marks
   * with 1.
   */
  public JoinJob validate(String oneOrMany) {
    if (!oneOrMany.matches("[1m]:[1m]")) {
      throw new WrongCallException("--validate takes 1:1, 1:m or m:1");
    }
    relation = oneOrMany;
    return this;
  }

  @Override
  Program bind(Binder binder) {
    if (leftKeys.isEmpty()) {
      throw new WrongCallException("a join needs a key: --on KEY");
    }
    binder.requireAmong(SIDES);
    return new JoinScript(
            JoinSide.bind(binder, "left", left, leftKeys, binder.reading("left")),
            JoinSide.bind(binder, "right", right, rightKeys, binder.reading("right")),
            how.name().toLowerCase(Locale.ROOT),
            relation,
            binder.conf)
        .program();
  }
}

package io.hivejoin.job;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.Program;
import io.hivejoin.run.builtin.JoinScript;
import io.hivejoin.run.input.Binder;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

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

  private final String left;
  private final String right;
  private final KeyPairs keys = new KeyPairs("join", "left", "right");
  private final Map<String, String> unmatched = new LinkedHashMap<>();
  private boolean loose;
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
    keys.add(leftKey, rightKey);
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

  /** Also matches keys that are near misses, such as {@code 007} and {@code 7.0}. */
  public JoinJob loose() {
    loose = true;
    return this;
  }

  /** Writes the rows of the side {@code left} or {@code right} that have no partner to a file. */
  public JoinJob unmatched(String side, String file) {
    if (!side.matches("left|right") || file.isEmpty()) {
      throw new WrongCallException("--unmatched takes left=FILE or right=FILE");
    }
    if (unmatched.putIfAbsent(side, file) != null) {
      throw new WrongCallException("--unmatched names " + side + " twice");
    }
    return this;
  }

  @Override
  Program bind(Binder binder) {
    return new JoinScript(
            keys.bind(binder, "left", left),
            keys.bind(binder, "right", right),
            new JoinScript.Choices(
                how.name().toLowerCase(Locale.ROOT), relation, loose, new TreeMap<>(unmatched)),
            binder.conf)
        .program();
  }
}

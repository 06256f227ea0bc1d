package io.hivejoin.job;

import io.hivejoin.run.Program;
import io.hivejoin.run.builtin.DiffScript;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.input.JoinSide;
import io.hivejoin.text.SameValues;
import java.math.BigDecimal;

/**
 * The differences between two inputs, named {@code old} and {@code new}. A key is a column's name,
 * or its position from 1.
 */
public final class DiffJob extends Job {
  private final String older;
  private final String newer;
  private final KeyPairs keys = new KeyPairs("diff", "old", "new");
  private BigDecimal tolerance = BigDecimal.ZERO;

  DiffJob(String older, String newer) {
    this.older = older;
    this.newer = newer;
  }

  /** Adds a key that is the same on both sides. */
  public DiffJob on(String key) {
    return on(key, key);
  }

  public DiffJob on(String oldKey, String newKey) {
    keys.add(oldKey, newKey);
    return this;
  }

  /** Takes numbers for equal if they differ by no more than this, as in {@code 0.01}. */
  public DiffJob tolerance(String number) {
    tolerance = SameValues.toleranceOf(number);
    return this;
  }

  @Override
  Program bind(Binder binder) {
    JoinSide was = keys.bind(binder, "old", older);
    JoinSide now = keys.bind(binder, "new", newer);
    return new DiffScript(was.comparableWith(now), now.comparableWith(was), tolerance, binder.conf)
        .program();
  }
}

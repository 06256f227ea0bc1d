package io.hivejoin.job;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.Program;
import io.hivejoin.run.builtin.Climb;
import io.hivejoin.run.input.Binder;
import java.util.Optional;

/** The self-join of a family to any depth. */
public final class AncestorsJob extends Job {

  private final String family;
  private int generations = Integer.MAX_VALUE;
  private Optional<String> person = Optional.empty();

  AncestorsJob(String family) {
    this.family = family;
  }

  /** Goes back no further than this; a parent is 1. */
  public AncestorsJob generations(int most) {
    if (most < 1) {
      throw new WrongCallException("--generations must be 1 or more");
    }
    generations = most;
    return this;
  }

  /** Finds the ancestors of this person alone. */
  public AncestorsJob of(String id) {
    person = Optional.of(id);
    return this;
  }

  @Override
  Program bind(Binder binder) {
    ScriptJob first = named("ancestors/ancestors").with("family", family);
    boolean pedigree = first.readsPedigree(binder);
    return first.bind(binder, pedigree, new Climb(first.script(), pedigree, generations, person));
  }
}

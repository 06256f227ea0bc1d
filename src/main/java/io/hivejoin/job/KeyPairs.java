package io.hivejoin.job;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.input.JoinSide;
import java.util.ArrayList;
import java.util.List;

/** The keys of a job with two sides, as each side names them. */
final class KeyPairs {
  private final String job;
  private final List<String> sides;
  private final List<List<String>> keys = List.of(new ArrayList<>(), new ArrayList<>());

  KeyPairs(String job, String firstSide, String secondSide) {
    this.job = job;
    sides = List.of(firstSide, secondSide);
  }

  void add(String first, String second) {
    if (first.isBlank() || second.isBlank()) {
      throw new WrongCallException("--on takes KEY or KEY=KEY, and a key cannot be empty");
    }
    keys.get(0).add(first.strip());
    keys.get(1).add(second.strip());
  }

  JoinSide bind(Binder binder, String side, String path) {
    if (keys.get(0).isEmpty()) {
      throw new WrongCallException("a " + job + " needs a key: --on KEY");
    }
    binder.requireAmong(sides);
    return JoinSide.bind(binder, job, side, path, keys.get(sides.indexOf(side)));
  }
}

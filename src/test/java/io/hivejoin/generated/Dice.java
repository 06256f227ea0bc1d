package io.hivejoin.generated;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.Set;

/**
 * Seeded choices, each with a path of names, so that changing one leaves the others as they are.
 * Below a muted path each choice is the first, which is the simplest: that is how queries shrink.
 *
 * @param used collects the paths of the choices that were not the first
 */
record Dice(long seed, String path, Set<String> muted, Set<String> used) {
  Dice at(Object name) {
    return new Dice(seed, path + name + "/", muted, used);
  }

  int below(String name, int bound) {
    String choice = path + name + "/";
    if (muted.stream().anyMatch(choice::startsWith)) {
      return 0;
    }
    int value = Math.floorMod(Hashing.sha256().hashString(seed + choice, UTF_8).asLong(), bound);
    if (value > 0) {
      used.add(choice);
    }
    return value;
  }

  boolean chance(String name, int percent) {
    return below(name, 100) >= 100 - percent;
  }

  <T> T pick(String name, List<T> options) {
    return options.get(below(name, options.size()));
  }

  String pick(String name, String... options) {
    return pick(name, List.of(options));
  }
}

package io.hivejoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * Writes {@code family} (child, parent) in random order, with two parents for each child.
 *
 * @param hotParentShare the share of the links that name one and the same parent
 */
record Families(double hotParentShare) implements Generator {
  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    int children = Math.toIntExact((rows + 1) / 2);
    // Parents come from this many people born just before. A tenth of the links then name a
    // founder, who has no parents, so 10 links give about 18 grandparents.
    int founders = Math.max(2, children / 10 * 2);
    int[] links = Draw.permutation(2 * children, random);
    Parts.ONE_TEXT_FILE.write(
        folder.resolve("family"),
        links.length,
        row -> {
          int link = links[(int) row];
          int child = founders + link / 2;
          return Draw.person(child) + "\t" + Draw.person(parent(child, link % 2, founders, random));
        });
  }

  /** Fathers have even numbers and mothers odd ones, so a child's two parents differ. */
  private int parent(int child, int parity, int founders, SplittableRandom random) {
    // The hot parent is the first child: a father with parents, so his links have a match.
    if (parity == 0 && child != founders && random.nextDouble() < 2 * hotParentShare) {
      return founders;
    }
    int couple = child / 2 - 1 - random.nextInt(founders / 2);
    return 2 * couple + parity;
  }
}

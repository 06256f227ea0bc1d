package io.hivejoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.function.LongFunction;

/**
 * Writes {@code old} and {@code new}: CSV with a header and 20 columns, each in an order of its
 * own. Of the records, 0.5% are added, 0.5% removed, 1% have another value, and 1% spell a number
 * otherwise.
 */
record Exports() implements Generator {
  private static final int WORDS = 9;
  private static final int NUMBERS = 10;

  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    long seed = random.nextLong();
    writeSide(folder.resolve("old"), rows, random, id -> record(id, seed, false));
    writeSide(folder.resolve("new"), rows, random, id -> record(id + rows / 200, seed, true));
  }

  private static void writeSide(
      Path folder, long rows, SplittableRandom random, LongFunction<String> recordOf)
      throws IOException {
    StringJoiner header = new StringJoiner(",").add("id");
    for (int column = 0; column < WORDS + NUMBERS; column++) {
      header.add(column < WORDS ? "w" + (column + 1) : "n" + (column - WORDS + 1));
    }
    int[] ids = Draw.permutation(Math.toIntExact(rows), random);
    Parts.writeCsv(folder, header.toString(), rows, row -> recordOf.apply(ids[(int) row]));
  }

  private static String record(long id, long seed, boolean isNew) {
    SplittableRandom random = new SplittableRandom(seed + id);
    int fate = random.nextInt(100);
    int touched = random.nextInt(WORDS + NUMBERS);
    StringJoiner line = new StringJoiner(",").add(Long.toString(id));
    for (int column = 0; column < WORDS + NUMBERS; column++) {
      String value = column < WORDS ? Draw.oneOf(Draw.GIVEN_NAMES, random) : Draw.amount(random);
      if (isNew && fate == 0 && column == touched) {
        value += "1";
      } else if (isNew && fate == 1 && column == WORDS) {
        value += "0";
      }
      line.add(value);
    }
    return line.toString();
  }
}

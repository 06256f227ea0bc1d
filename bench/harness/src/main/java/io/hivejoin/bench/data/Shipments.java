package io.hivejoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * Writes {@code shipments} (order id, recipient, date) and {@code payments} (order id, amount):
 * equally long, in unrelated orders, and with a tenth of each missing from the other.
 */
final class Shipments implements Generator {
  private static final long FIRST_ORDER = 1_000_000_000;

  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    int[] shipped = Draw.permutation(Math.toIntExact(rows), random);
    Parts.ONE_TEXT_FILE.write(
        folder.resolve("shipments"),
        rows,
        row ->
            String.join(
                "\t",
                orderId(shipped[(int) row]),
                Draw.person(row),
                Draw.oneOf(Draw.DAYS, random).toString()));
    int[] paid = Draw.permutation(Math.toIntExact(rows), random);
    Parts.ONE_TEXT_FILE.write(
        folder.resolve("payments"),
        rows,
        row -> orderId(paid[(int) row] + rows / 10) + "\t" + Draw.amount(random));
  }

  private static String orderId(long order) {
    return "O" + (FIRST_ORDER + order);
  }
}

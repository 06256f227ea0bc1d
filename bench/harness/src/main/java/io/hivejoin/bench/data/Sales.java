package io.hivejoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * Writes {@code sales} in random order, {@code customers} and {@code products}, as CSV with a
 * header. A hundredth of the sales name an unknown customer, and one product is listed twice.
 */
record Sales(int customers, int products) implements Generator {
  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    Parts.writeCsv(
        folder.resolve("customers"),
        "customer,name,region",
        customers,
        id -> id + "," + Draw.person(id) + ",r" + id % 50);
    Parts.writeCsv(
        folder.resolve("products"),
        "product,kind",
        products + 1L,
        id -> id == products ? "p0,again" : "p" + id + ",k" + id % 20);
    int[] ids = Draw.permutation(Math.toIntExact(rows), random);
    Parts.writeCsv(
        folder.resolve("sales"),
        "id,customer,product,amount,day",
        rows,
        row ->
            String.join(
                ",",
                Integer.toString(ids[(int) row] + 1),
                Integer.toString(random.nextInt(customers + customers / 100)),
                "p" + random.nextInt(products),
                Draw.amount(random),
                Draw.oneOf(Draw.DAYS, random).toString()));
  }
}

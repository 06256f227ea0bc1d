package io.hivejoin.bench.data;

import static io.hivejoin.bench.data.Logins.Ids.NUMBERS;
import static io.hivejoin.bench.data.Logins.Ids.UUIDS;
import static io.hivejoin.bench.data.Parts.ONE_TEXT_FILE;

/**
 * Inputs that one or more workloads read.
 *
 * @param rows the length of the large input at full scale
 */
public record Dataset(String name, long rows, Generator generator) {
  /** So few that a run is all start-up. */
  static final long FEWEST_ROWS = 20;

  private static final int USERS = 100_000;
  private static final Sales STAR = new Sales(200_000, 5_000);

  static final Dataset LOGINS = new Dataset("logins", 50_000_000, loginsIn(ONE_TEXT_FILE));
  static final Dataset LOGINS_SAMPLE =
      new Dataset("logins-sample", FEWEST_ROWS, new Logins(5, NUMBERS, ONE_TEXT_FILE));
  static final Dataset LOGINS_RANGE = new Dataset("logins-range", 30_000_000, LOGINS.generator);
  static final Dataset UUID_KEYS =
      new Dataset("uuid-keys", 12_000_000, new Logins(USERS, UUIDS, ONE_TEXT_FILE));
  static final Dataset GZIP_PARTS =
      new Dataset("gzip-parts", 20_000_000, loginsIn(new Parts(8, ".txt.gz")));
  static final Dataset SMALL_FILES =
      new Dataset("small-files", 10_000_000, loginsIn(new Parts(2_000, ".txt")));
  static final Dataset GRANDPARENTS = new Dataset("grandparents", 5_000_000, new Families(0));
  // In the self-join, because a hot key costs nothing unless rows are shuffled by it.
  static final Dataset HOT_KEY = new Dataset("hot-key", 5_000_000, new Families(0.3));
  static final Dataset ANCESTORS = new Dataset("ancestors", 1_000_000, new Families(0));
  static final Dataset TEACHERS = new Dataset("teachers", 25_000_000, new Courses(20_000));
  static final Dataset SCORES = new Dataset("scores", 8_000_000, new School(2_000, 501));
  static final Dataset WIDE_CSV = new Dataset("wide-csv", 1_200_000, new Orders(50_000));
  static final Dataset TWO_LARGE = new Dataset("two-large", 4_000_000, new Shipments());
  static final Dataset DIFF = new Dataset("diff", 5_000_000, new Exports());
  static final Dataset SALES = new Dataset("sales", 10_000_000, STAR);
  static final Dataset SALES_SAMPLE = new Dataset("sales-sample", FEWEST_ROWS, new Sales(5, 3));
  static final Dataset PARQUET = new Dataset("parquet", 10_000_000, new ParquetSales(STAR));
  static final Dataset TPCH = new Dataset("tpch", Tpch.ROWS_AT_SCALE_ONE, new Tpch());

  Dataset tenth() {
    return new Dataset(name + Workload.TENTH, rows / 10, generator);
  }

  private static Generator loginsIn(Parts parts) {
    return new Logins(USERS, NUMBERS, parts);
  }
}

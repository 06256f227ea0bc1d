package io.hivejoin.bench.data;

import static io.hivejoin.bench.common.Job.CSV_JOIN;
import static io.hivejoin.bench.common.Job.DIFF;
import static io.hivejoin.bench.common.Job.GRANDPARENTS;
import static io.hivejoin.bench.common.Job.LARGE_JOIN;
import static io.hivejoin.bench.common.Job.LOGINS;
import static io.hivejoin.bench.common.Job.TEACHERS;
import static io.hivejoin.bench.data.Logins.Ids.NUMBERS;
import static io.hivejoin.bench.data.Logins.Ids.UUIDS;
import static io.hivejoin.bench.data.Parts.ONE_TEXT_FILE;

import io.hivejoin.bench.common.Job;
import java.util.List;

/**
 * A job and the data to run it on.
 *
 * @param rows the length of the large input at full scale
 */
public record Workload(String name, Job job, long rows, Generator generator) {
  private static final int USERS = 100_000;
  private static final Generator PLAIN_LOGINS = new Logins(USERS, NUMBERS, ONE_TEXT_FILE);
  private static final Generator FAMILIES = new Families(0);
  private static final Generator COURSES = new Courses(20_000);

  /** So small that a run is all start-up. */
  public static final Workload SAMPLE =
      new Workload("logins-sample", LOGINS, 20, new Logins(5, NUMBERS, ONE_TEXT_FILE));

  public static final List<Workload> ALL =
      List.of(
          new Workload("logins", LOGINS, 50_000_000, PLAIN_LOGINS),
          new Workload("grandparents", GRANDPARENTS, 5_000_000, FAMILIES),
          new Workload("teachers", TEACHERS, 25_000_000, COURSES),
          new Workload("logins-tenth", LOGINS, 5_000_000, PLAIN_LOGINS),
          new Workload("grandparents-tenth", GRANDPARENTS, 500_000, FAMILIES),
          new Workload("teachers-tenth", TEACHERS, 2_500_000, COURSES),
          SAMPLE,
          new Workload("uuid-keys", LOGINS, 12_000_000, new Logins(USERS, UUIDS, ONE_TEXT_FILE)),
          // In the self-join, because a hot key costs nothing unless rows are shuffled by it.
          new Workload("hot-key", GRANDPARENTS, 5_000_000, new Families(0.3)),
          new Workload("wide-csv", CSV_JOIN, 1_200_000, new Orders(50_000)),
          new Workload("two-large", LARGE_JOIN, 4_000_000, new Shipments()),
          new Workload("diff", DIFF, 5_000_000, new Exports()),
          new Workload("gzip-parts", LOGINS, 20_000_000, loginsIn(new Parts(8, ".txt.gz"))),
          new Workload("small-files", LOGINS, 10_000_000, loginsIn(new Parts(2_000, ".txt"))));

  private static Generator loginsIn(Parts parts) {
    return new Logins(USERS, NUMBERS, parts);
  }
}

package io.hivejoin.bench.data;

import io.hivejoin.bench.common.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A job and the data to run it on.
 *
 * @param contenders the names of those that run it, unless the caller chooses others
 */
public record Workload(String name, Job job, Dataset data, List<String> contenders) {
  /** Ends the name of a workload that is another one on a tenth of the rows. */
  public static final String TENTH = "-tenth";

  public static final Workload SAMPLE = forAll("logins-sample", Job.LOGINS, Dataset.LOGINS_SAMPLE);

  private static final List<Workload> WITH_A_TENTH =
      List.of(
          forAll("logins", Job.LOGINS, Dataset.LOGINS),
          forAll("grandparents", Job.GRANDPARENTS, Dataset.GRANDPARENTS),
          forAll("teachers", Job.TEACHERS, Dataset.TEACHERS),
          of("full-join", Job.FULL_JOIN, Dataset.TWO_LARGE),
          of("sorted-join", Job.SORTED_JOIN, Dataset.SALES),
          of("star-join", Job.STAR_JOIN, Dataset.SALES, "no-account"));

  private static final List<Workload> OTHERS =
      List.of(
          of("join", Job.JOIN, Dataset.SALES, "expect", "verify", "gz", "into"),
          of("sql-join", Job.SQL_JOIN, Dataset.SALES, "no-account"),
          of("month-join", Job.MONTH_JOIN, Dataset.SALES, "no-account"),
          of("parquet", Job.PARQUET_JOIN, Dataset.PARQUET),
          of("wide-csv", Job.CSV_JOIN, Dataset.WIDE_CSV),
          of("two-large", Job.LARGE_JOIN, Dataset.TWO_LARGE),
          of("diff", Job.DIFF, Dataset.DIFF),
          of("scores", Job.SCORES, Dataset.SCORES),
          of("ancestors", Job.ANCESTORS, Dataset.ANCESTORS),
          of("hot-key", Job.GRANDPARENTS, Dataset.HOT_KEY),
          of("logins-range", Job.LOGINS_IN_RANGE, Dataset.LOGINS_RANGE),
          of("uuid-keys", Job.LOGINS, Dataset.UUID_KEYS),
          of("gzip-parts", Job.LOGINS, Dataset.GZIP_PARTS),
          of("small-files", Job.LOGINS, Dataset.SMALL_FILES),
          of("tpch", Job.TPCH, Dataset.TPCH, "no-account"),
          SAMPLE,
          of("join-sample", Job.JOIN, Dataset.SALES_SAMPLE, "server"));

  public static final List<Workload> ALL =
      Stream.of(WITH_A_TENTH, OTHERS, WITH_A_TENTH.stream().map(Workload::tenth).toList())
          .flatMap(List::stream)
          .toList();

  private static Workload forAll(String name, Job job, Dataset data) {
    return of(name, job, data, "hive", "mapreduce", "server");
  }

  private static Workload of(String name, Job job, Dataset data, String... moreContenders) {
    List<String> contenders = new ArrayList<>(List.of("hivejoin", "spark", "duckdb"));
    contenders.addAll(List.of(moreContenders));
    return new Workload(name, job, data, List.copyOf(contenders));
  }

  private Workload tenth() {
    return new Workload(name + TENTH, job, data.tenth(), List.of("hivejoin", "duckdb"));
  }
}

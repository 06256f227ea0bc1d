package io.hivejoin.bench.contender;

import io.hivejoin.bench.common.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Every contender, in the order of the table's columns. */
public final class Contenders {
  private static final Set<Job> ALL_JOBS = EnumSet.allOf(Job.class);
  private static final Set<Job> NAMED_JOBS = EnumSet.of(Job.LOGINS, Job.GRANDPARENTS, Job.TEACHERS);

  /** Spark and Hive reach into these packages; their own launch scripts open them too. */
  private static final List<String> OPEN_PACKAGES =
      Stream.of(
              "java.io",
              "java.lang",
              "java.lang.invoke",
              "java.lang.reflect",
              "java.net",
              "java.nio",
              "java.util",
              "java.util.concurrent",
              "java.util.concurrent.atomic",
              "sun.nio.ch",
              "sun.nio.cs",
              "sun.security.action",
              "sun.util.calendar")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  private Contenders() {}

  /** {@code bench} is the folder that holds the modules, and {@code launcher} starts hivejoin. */
  public static List<Contender> all(Path bench, Path launcher) {
    HivejoinCommand plain = new HivejoinCommand(launcher);
    Contender duckdb = new Peer("duckdb", bench, ALL_JOBS, List.of());
    List<Contender> all =
        new ArrayList<>(
            List.of(
                plain,
                new Peer("spark", bench, ALL_JOBS, OPEN_PACKAGES),
                new Peer("hive", bench, EnumSet.range(Job.LOGINS, Job.LARGE_JOIN), OPEN_PACKAGES),
                new Peer("mapreduce", bench, NAMED_JOBS, List.of()),
                duckdb,
                new HivejoinServer(plain)));
    all.addAll(HivejoinOption.all(plain, duckdb));
    return all;
  }
}

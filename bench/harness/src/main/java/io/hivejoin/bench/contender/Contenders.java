package io.hivejoin.bench.contender;

import static io.hivejoin.bench.contender.Contender.Role.LIMIT;
import static io.hivejoin.bench.contender.Contender.Role.RIVAL;

import io.hivejoin.bench.common.Job;
import java.nio.file.Path;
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

  /** {@code bench} is the folder that holds the modules. */
  public static List<Contender> all(Path bench) {
    return List.of(
        new HivejoinCommand("hivejoin", bench.resolveSibling("run.sh"), List.of()),
        new Peer("spark", RIVAL, bench, ALL_JOBS, OPEN_PACKAGES),
        new Peer("hive", RIVAL, bench, EnumSet.complementOf(EnumSet.of(Job.DIFF)), OPEN_PACKAGES),
        new Peer("mapreduce", RIVAL, bench, NAMED_JOBS, List.of()),
        new Peer("duckdb", LIMIT, bench, ALL_JOBS, List.of()));
  }
}

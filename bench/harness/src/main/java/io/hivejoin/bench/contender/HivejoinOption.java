package io.hivejoin.bench.contender;

import io.hivejoin.bench.common.Job;
import io.hivejoin.bench.common.PeerCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** hivejoin's command line with an option whose cost is of interest. */
record HivejoinOption(String name, Set<Job> jobs, Launcher launcher) implements Contender {
  /** A kept table has no order, only text is gzipped, and one query alone is expected. */
  private static final Set<Job> ONE_UNORDERED_TEXT =
      EnumSet.complementOf(EnumSet.of(Job.SORTED_JOIN, Job.PARQUET_JOIN, Job.TPCH));

  interface Launcher {
    Launch launch(PeerCall call) throws IOException, InterruptedException;
  }

  /** {@code witness} gives the rows to expect. */
  static List<Contender> all(HivejoinCommand plain, Contender witness) {
    Set<Job> any = EnumSet.allOf(Job.class);
    return List.of(
        new HivejoinOption("no-account", any, call -> plain.launch(call, "", "--no-account")),
        new HivejoinOption("expect", ONE_UNORDERED_TEXT, call -> expecting(plain, witness, call)),
        new HivejoinOption("verify", any, call -> plain.launch(call, "", "--verify")),
        new HivejoinOption("gz", ONE_UNORDERED_TEXT, call -> plain.launch(call, ".gz")),
        new HivejoinOption("into", ONE_UNORDERED_TEXT, call -> intoTable(plain, call)),
        withStock("joins", plain),
        withStock("groups", plain),
        withStock("shuffle", plain),
        withStock("sink", plain));
  }

  /** Leaves one kind of operator to Hive. */
  private static Contender withStock(String operators, HivejoinCommand plain) {
    return new HivejoinOption(
        "stock-" + operators,
        EnumSet.allOf(Job.class),
        call -> plain.launch(call, "").with("HIVEJOIN_JAVA_OPTS", "-Dhivejoin.stock=" + operators));
  }

  private static Launch expecting(HivejoinCommand plain, Contender witness, PeerCall call)
      throws IOException, InterruptedException {
    Path folder = Files.createDirectory(call.work().resolve("expected"));
    Launch expected = witness.launch(call.job(), call.data(), folder);
    Untimed.run(expected.command(), expected.environment(), folder);
    return plain.launch(call, "", "--expect", expected.result().toString());
  }

  private static Launch intoTable(HivejoinCommand plain, PeerCall call) throws IOException {
    Path result = call.work().resolve("out.tsv");
    String query = "SELECT * FROM default.kept";
    return new Launch(
        plain.commandFor(call, "--into", "default.kept"),
        HivejoinCommand.environment(call.work()),
        result,
        /* hasHeader= */ true,
        List.of(plain.launcher().toString(), "sql", "--kept", "-e", query, "-o", "out.tsv"));
  }

  @Override
  public Role role() {
    return Role.OPTION;
  }

  @Override
  public boolean supports(Job job) {
    return jobs.contains(job);
  }

  @Override
  public Launch launch(Job job, Path data, Path work) throws IOException, InterruptedException {
    return launcher.launch(new PeerCall(job, data, work));
  }
}

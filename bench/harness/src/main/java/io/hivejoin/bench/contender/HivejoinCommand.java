package io.hivejoin.bench.contender;

import io.hivejoin.bench.common.Job;
import io.hivejoin.bench.common.PeerCall;
import io.hivejoin.bench.common.SqlScript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** hivejoin's command line, writing one file. */
record HivejoinCommand(Path launcher) implements Contender {
  @Override
  public String name() {
    return "hivejoin";
  }

  @Override
  public Role role() {
    return Role.PLAIN;
  }

  @Override
  public Launch launch(Job job, Path data, Path work) throws IOException {
    return launch(new PeerCall(job, data, work), "");
  }

  /** Adds an ending to the name of the output, and more options. */
  Launch launch(PeerCall call, String ending, String... options) throws IOException {
    String format = call.job() == Job.PARQUET_JOIN ? "parquet" : "tsv";
    Path result = call.work().resolve("out." + format + ending);
    List<String> command = commandFor(call, options);
    command.addAll(List.of("-o", result.toString()));
    return new Launch(command, environment(call.work()), result, /* hasHeader= */ true, List.of());
  }

  /** Returns the command with no output named. */
  List<String> commandFor(PeerCall call, String... options) throws IOException {
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    for (String word : words(call.job()).split(" ", -1)) {
      command.add(word.replace("@", call.data() + "/"));
    }
    if (command.contains("sql")) {
      command.addAll(List.of("-e", String.join(";\n", SqlScript.statements(call))));
    }
    command.add("--quiet");
    command.addAll(List.of(options));
    return command;
  }

  static Map<String, String> environment(Path work) {
    return Map.of(
        "HIVEJOIN_HEAP",
        HEAP,
        "HIVEJOIN_HOME",
        work.resolve("home").toString(),
        "HIVEJOIN_URL",
        "");
  }

  /** An {@code @} stands for the folder of the data. */
  private static String words(Job job) {
    return switch (job) {
      case LOGINS -> "logins --login @login --user @user --sex @sex";
      case LOGINS_IN_RANGE -> words(Job.LOGINS) + " --from 2024-03-01 --to 2024-09-30";
      case GRANDPARENTS -> "grandparents --family @family";
      case ANCESTORS -> "ancestors --family @family --generations 4";
      case TEACHERS -> "teachers --student @student --teacher @teacher";
      case SCORES -> "scores --student @student --score @score --class @class";
      case CSV_JOIN -> "join @orders @customers --on customer_id";
      case LARGE_JOIN -> "join @shipments @payments --on 1 --no-header";
      case FULL_JOIN -> words(Job.LARGE_JOIN) + " --how full";
      case JOIN -> "join @sales @customers --on customer";
      case SORTED_JOIN -> words(Job.JOIN) + " --sort";
      case DIFF -> "diff @old @new --on id";
      case SQL_JOIN, PARQUET_JOIN, MONTH_JOIN -> "sql --table @sales --table @customers";
      case STAR_JOIN -> words(Job.SQL_JOIN) + " --table @products";
      case TPCH -> "sql";
    };
  }
}

package io.hivejoin.bench.contender;

import io.hivejoin.bench.common.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** hivejoin's command line, writing one file, with {@code options} added to every call. */
record HivejoinCommand(String name, Path launcher, List<String> options) implements Contender {
  @Override
  public Role role() {
    return Role.SUBJECT;
  }

  @Override
  public Launch launch(Job job, Path data, Path work) {
    Path result = work.resolve("out.tsv");
    List<String> command = new ArrayList<>();
    command.add(launcher.toString());
    command.addAll(arguments(job, data + "/"));
    command.addAll(List.of("-o", result.toString(), "--quiet"));
    command.addAll(options);
    return new Launch(command, Map.of("HIVEJOIN_HEAP", HEAP), result, /* hasHeader= */ true);
  }

  private static List<String> arguments(Job job, String data) {
    return switch (job) {
      case LOGINS ->
          List.of(
              "logins", "--login", data + "login", "--user", data + "user", "--sex", data + "sex");
      case GRANDPARENTS -> List.of("grandparents", "--family", data + "family");
      case TEACHERS ->
          List.of("teachers", "--student", data + "student", "--teacher", data + "teacher");
      case CSV_JOIN -> List.of("join", data + "orders", data + "customers", "--on", "customer_id");
      case LARGE_JOIN ->
          List.of("join", data + "shipments", data + "payments", "--on", "1", "--no-header");
      case DIFF -> List.of("diff", data + "old", data + "new", "--on", "id");
    };
  }
}

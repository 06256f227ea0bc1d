package io.hivejoin.cli;

import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.ServerProcess;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.jdbc.BeelineDriver;
import io.hivejoin.report.TextReport;
import io.hivejoin.run.StatementRunner;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Hands its arguments to Beeline, on embedded Hive unless they name a server. */
final class BeelineCommand extends Command {
  private final List<String> args = new ArrayList<>();

  BeelineCommand(Console console) {
    super(
        "beeline",
        console,
        "Runs Beeline with hivejoin's functions ready, on embedded Hive unless -u is given.");
  }

  @Override
  int run(List<String> given) throws IOException {
    // A secured server refuses settings that it does not know, and SET NAME shows a variable too.
    given.forEach(
        word ->
            args.addAll(
                switch (word) {
                  case "--no-account" -> List.of("--hivevar", StatementRunner.ACCOUNT + "=false");
                  case "--strict" -> List.of("--hivevar", StatementRunner.STRICT + "=true");
                  default -> List.of(word);
                }));
    if (Collections.disjoint(given, List.of("-u", "-r", "--reconnect", "-c", "--property-file"))) {
      // While our server runs, it has the kept tables.
      String url =
          StringUtils.defaultIfEmpty(
              System.getenv("HIVEJOIN_URL"), ServerProcess.url().orElse(EmbeddedHive.URL));
      args.addAll(0, List.of("-u", url));
    }
    return execute();
  }

  @Override
  int execute() throws IOException {
    boolean silent = !Collections.disjoint(args, List.of("--silent", "--silent=true"));
    // While it is open, all connections share one start of Hive.
    EmbeddedHive embedded = new EmbeddedHive();
    try (embedded;
        StrictBeeline beeline = new StrictBeeline(console, String.join(";", args))) {
      BeelineDriver.install(
          account ->
              beeline.say(
                  silent
                      ? account.warnings().stream()
                          .map(warning -> "hivejoin: warning: " + warning + "\n")
                          .collect(joining())
                      : TextReport.ofJoins(account)));
      return beeline.run(args);
    } catch (SQLException e) {
      throw new RunFailedException("Hive's driver cannot be loaded", e);
    }
  }
}

package io.hivejoin.cli;

import io.hivejoin.engine.Workspace;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.ServerProcess;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.jdbc.PreparingDriver;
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
    args.addAll(given);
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
    try (EmbeddedHive embedded = new EmbeddedHive();
        Workspace workspace = new Workspace();
        StrictBeeline beeline = new StrictBeeline(console, String.join(";", args))) {
      PreparingDriver.install(
          embedded, (session, engine) -> workspace.prepare(session, engine, null));
      return beeline.run(args);
    } catch (SQLException e) {
      throw new RunFailedException("Hive's driver cannot be loaded", e);
    }
  }
}

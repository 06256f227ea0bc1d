package io.hivejoin.cli;

import io.hivejoin.engine.Home;
import io.hivejoin.engine.server.LocalServer;
import io.hivejoin.engine.server.ServerProcess;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.apache.commons.io.IOUtils;

/** Starts, stops or shows the warm server. */
final class ServerCommand extends Command {
  // What the server's own process is started with.
  private static final String SERVE = "serve";

  private String action = "";
  private boolean verbose;

  ServerCommand(Console console) {
    super(
        "server",
        console,
        "Keeps a HiveServer2 warm on loopback, for --url and Beeline.",
        "start and status print its JDBC URL. Only you can read its password, and hivejoin finds it.");
    positional("start|stop|status", "1", "What to do.", word -> action = word);
    flag(
        "--verbose",
        "Write Hive's log to server/server.log in $HIVEJOIN_HOME.",
        () -> verbose = true);
  }

  @Override
  int execute() throws IOException {
    switch (action) {
      case "start" -> console.print(ServerProcess.start(commandToServe()) + "\n");
      case "status" ->
          console.print(
              ServerProcess.currentUrl()
                      .orElseThrow(
                          () ->
                              new RunFailedException(
                                  "no server runs; ./run.sh server start starts one"))
                  + "\n");
      case "stop" ->
          console
              .err()
              .println(ServerProcess.stop() ? "The server has stopped." : "No server runs.");
      case SERVE -> serve();
      default -> throw new WrongCallException("server takes start, stop or status");
    }
    return 0;
  }

  private List<String> commandToServe() {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(
        List.of(
            "-Dhivejoin.home=" + Home.folder(),
            "-Djava.io.tmpdir=" + Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath(),
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "server",
            SERVE));
    if (verbose) {
      command.add("--verbose");
    }
    return command;
  }

  /** Tells the starter how it went: an empty line for well, or else why not. */
  private void serve() throws IOException {
    Optional<LocalServer> claimed = LocalServer.claim();
    if (claimed.isEmpty()) {
      console.print("\n");
      return;
    }
    try (LocalServer server = claimed.get()) {
      server.listen(call -> new Cli(Console.of(call)).run(call.words().toArray(String[]::new)));
      IOUtils.closeQuietly(() -> console.print("\n"));
      new CountDownLatch(1).await();
    } catch (RunFailedException e) {
      console.print(e.getMessage() + "\n");
      throw e;
    } catch (InterruptedException stopped) {
      // A signal interrupts this thread.
    }
  }
}

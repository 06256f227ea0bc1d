package io.hivejoin.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hivejoin.engine.Home;
import io.hivejoin.error.RunFailedException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.StringUtils;

/** Starts, finds and stops the process of our own server. */
public final class ServerProcess {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private ServerProcess() {}

  /** Returns the JDBC URL of the server, if it runs. */
  public static Optional<String> url() {
    return ServerState.ofRunningServer().map(ServerState::url);
  }

  /** Returns the same, but fails if that server is of another build than this process. */
  public static Optional<String> currentUrl() {
    return ServerState.ofRunningServer().map(ServerState::requireSameBuild).map(ServerState::url);
  }

  /**
   * Starts the server unless it runs, by a command that prints a line once it listens or gives up.
   */
  public static String start(List<String> command) throws IOException {
    Optional<String> running = currentUrl();
    if (running.isPresent()) {
      return running.get();
    }
    Path log = Home.createPrivate(ServerState.folder()).resolve("server.log");
    // In a process group of its own, the server outlives a Ctrl-C and the terminal.
    // Reading from that terminal for a client must fail, and not stop the server.
    List<String> detached =
        new ArrayList<>(
            List.of("bash", "-c", "set -m; (trap '' TTIN TTOU; exec nohup \"$@\") & wait", "bash"));
    detached.addAll(command);
    ProcessBuilder builder =
        new ProcessBuilder(detached)
            .directory(ServerState.folder().toFile())
            .redirectError(ProcessBuilder.Redirect.appendTo(log.toFile()));
    // Hive would let these move the server off loopback, or off its port.
    builder.environment().keySet().removeIf(name -> name.startsWith("HIVE_SERVER2_"));
    // Java closes a child's pipe when the child ends, so the shell stays until the line is read.
    Process shell = builder.start();
    String said;
    try (BufferedReader out = shell.inputReader(UTF_8)) {
      said = out.readLine();
    } finally {
      shell.destroy();
    }
    if (said == null || !said.isEmpty() || !await(() -> url().isPresent())) {
      throw new RunFailedException(
          "the server did not start: " + StringUtils.defaultIfEmpty(said, "see " + log));
    }
    return currentUrl().orElseThrow();
  }

  /** Returns whether there was a server. Only the live holder of its lock is ever signalled. */
  public static boolean stop() {
    Optional<ProcessHandle> server =
        ServerState.ofRunningServer().flatMap(state -> ProcessHandle.of(state.pid()));
    server.ifPresent(
        process -> {
          process.destroy();
          if (!await(() -> !ServerState.isClaimed())) {
            process.destroyForcibly();
          }
        });
    return server.isPresent();
  }

  private static boolean await(BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    while (!condition.getAsBoolean() && Instant.now().isBefore(deadline)) {
      Uninterruptibles.sleepUninterruptibly(50, TimeUnit.MILLISECONDS);
    }
    return condition.getAsBoolean();
  }
}

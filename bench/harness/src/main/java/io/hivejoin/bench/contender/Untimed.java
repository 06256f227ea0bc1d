package io.hivejoin.bench.contender;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs what comes before or after a timed process. */
final class Untimed {
  private Untimed() {}

  /** Returns what the command printed, and fails if it does. */
  static String run(List<String> command, Map<String, String> environment, Path work)
      throws IOException, InterruptedException {
    Path log = work.resolve("untimed.log");
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(work.toFile()).redirectError(log.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    try (InputStream out = process.getInputStream()) {
      String printed = new String(out.readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException(String.join(" ", command) + " failed:\n" + Files.readString(log));
      }
      return printed.strip();
    } finally {
      process.destroy();
    }
  }
}

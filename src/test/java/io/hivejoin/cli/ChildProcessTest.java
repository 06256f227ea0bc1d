package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.io.TempDir;

/** Calls the command line in processes of their own, which start in the test's folder. */
abstract class ChildProcessTest extends CommandLineTest {
  @TempDir static Path machine;

  static Path scratch() {
    return Uncheck.get(() -> Files.createDirectories(machine.resolve("tmp")));
  }

  static Path home() {
    return machine.resolve("home");
  }

  static ProcessBuilder child(Class<?> main, List<String> words) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + Path.of("src/main/launcher/java.options").toAbsolutePath(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-Dfile.encoding=UTF-8",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=off",
                "-Djava.io.tmpdir=" + scratch(),
                "-Duser.home=" + machine,
                "-Dhivejoin.home=" + home(),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(words);
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().removeIf(name -> name.startsWith("HIVEJOIN_"));
    return builder;
  }

  Process start(String line, String... whole) throws IOException {
    return child(Main.class, words(line, whole)).directory(folder.toFile()).start();
  }

  /** Gives a process its standard input, and waits for its end. */
  static Outcome finish(Process process, String input) throws Exception {
    CompletableFuture<byte[]> err =
        CompletableFuture.supplyAsync(
            () -> Uncheck.get(() -> process.getErrorStream().readAllBytes()));
    try (OutputStream in = process.getOutputStream()) {
      in.write(input.getBytes(UTF_8));
    }
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, new String(err.get(), UTF_8));
  }

  Outcome call(String line, String... whole) throws Exception {
    return finish(start(line, whole), "");
  }

  static void await(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as("tries").isLessThan(400);
      Thread.sleep(100);
    }
  }

  /** Returns the files and folders in scratch whose paths hold a text. */
  static List<Path> inScratch(String text) {
    try (Stream<Path> all = Files.walk(scratch())) {
      return all.filter(path -> scratch().relativize(path).toString().contains(text)).toList();
    } catch (IOException | UncheckedIOException removedMeanwhile) {
      return inScratch(text);
    }
  }
}

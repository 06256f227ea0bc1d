package io.hivejoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.cli.Main;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The command line in a process of its own, with the jars of a release and none of the tests'. */
record Client(
    Path folder, Map<String, String> environment, List<String> javaOptions, List<String> jars) {
  /** What a call printed, and the command lines of all processes while it ran. */
  record Call(int status, String out, String err, Set<String> processes) {
    Call succeeds() {
      assertThat(status).as(err).isZero();
      return this;
    }

    Call fails(int expected, String... phrases) {
      assertThat(status).as(err).isEqualTo(expected);
      assertThat(err).contains(phrases);
      return this;
    }
  }

  static Client of(MiniCluster cluster, Path folder, String url) {
    return new Client(
            folder,
            Map.of("HIVEJOIN_HOME", folder.resolve("home").toString()),
            List.of(),
            List.of())
        .with("HIVEJOIN_URL", url)
        .withJars(List.of(cluster.confFolder().toString()));
  }

  Client with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new Client(folder, more, javaOptions, jars);
  }

  Client withJavaOptions(List<String> options) {
    return new Client(folder, environment, options, jars);
  }

  Client withJars(List<String> more) {
    return new Client(
        folder, environment, javaOptions, Stream.concat(jars.stream(), more.stream()).toList());
  }

  Call run(String... args) throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                MiniCluster.JAVA,
                "@" + MiniCluster.JAVA_OPTIONS,
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Duser.home=" + folder,
                "-cp",
                MiniCluster.placeOf(Main.class) + ":target/lib/*:" + String.join(":", jars)));
    command.addAll(javaOptions);
    command.add(Main.class.getName());
    command.addAll(List.of(args));
    Path out = folder.resolve("client.out");
    Path err = folder.resolve("client.err");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    Set<String> processes = new HashSet<>();
    do {
      ProcessHandle.current().descendants().map(Client::commandLineOf).forEach(processes::add);
    } while (!process.waitFor(500, TimeUnit.MILLISECONDS));
    return new Call(process.exitValue(), Files.readString(out), Files.readString(err), processes);
  }

  /** Java's own way cuts a long one off. */
  private static String commandLineOf(ProcessHandle process) {
    try {
      return Files.readString(Path.of("/proc/" + process.pid() + "/cmdline"));
    } catch (IOException ended) {
      return "";
    }
  }
}

package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.hivejoin.engine.server.Client;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** The real {@code run.sh} hands commands to one server, which the last test stops. */
@EnabledOnOs(OS.LINUX)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class HandOverTest extends ChildProcessTest {
  private static final String OF_STDIN = "run.sh grandparents --family /dev/stdin";
  private static String url = "";

  @BeforeAll
  static void installAndStart() throws Exception {
    Path lib = Files.createDirectories(machine.resolve("release/lib"));
    Files.copy(Path.of("run.sh"), lib.resolveSibling("run.sh")).toFile().setExecutable(true);
    Files.copy(Path.of("src/main/launcher/java.options"), lib.resolve("java.options"));
    for (String entry :
        Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
      if (entry.endsWith(".jar")) {
        Files.createSymbolicLink(lib.resolve(Path.of(entry).getFileName()), Path.of(entry));
      }
    }
    Path classes = Path.of(Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", lib + "/hivejoin-0.jar", "-C", classes.toString(), ".");
    url = finish(shell("run.sh server start", machine), "").succeeds().out().strip();
  }

  @AfterAll
  static void stopServer() throws Exception {
    finish(shell("run.sh server stop", machine), "");
    // JUnit would warn of each link.
    FileUtils.deleteDirectory(machine.resolve("release").toFile());
  }

  private static Process shell(String line, Path folder) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("bash", "-c", line).directory(folder.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "PATH",
                machine.resolve("release") + ":" + System.getenv("PATH"),
                "JAVA_HOME",
                System.getProperty("java.home"),
                "HIVEJOIN_HOME",
                home().toString(),
                "HIVEJOIN_URL",
                url,
                "HIVEJOIN_HEAP",
                "600m",
                "HIVEJOIN_JAVA_OPTS",
                "-XX:TieredStopAtLevel=1",
                "TMPDIR",
                scratch().toString(),
                // With no cache, no class archive is made.
                "XDG_CACHE_HOME",
                "/dev/null"));
    return builder.start();
  }

  private Outcome shell(String line) throws Exception {
    return finish(shell(line, folder), "");
  }

  /** Returns once the server runs a query of the call, which does not end by itself. */
  private Process endlessCall() throws Exception {
    Path own = Files.createDirectories(folder.resolve("tmp"));
    Process client = shell("TMPDIR=tmp exec run.sh sql -o out.tsv " + endlessScript(), folder);
    await(
        () -> {
          try (Stream<Path> files = Files.walk(own)) {
            return files.anyMatch(file -> file.toString().contains(".hive-staging"));
          }
        });
    assertThat(client.info().arguments().orElseThrow()).contains(Client.class.getName());
    return client;
  }

  @Test
  void relativePathsAreTheCallers() throws Exception {
    write("in/a.csv", "id,n\n1,5\n");
    write("dt=1/b.csv", "id,m\n1,6\n");
    write(
        "tables.hql",
        "CREATE TEMPORARY EXTERNAL TABLE a (id INT, n INT) ${hivevar:hj_text} LOCATION 'in'");
    write("q.hql", "source tables.hql; SELECT n + m AS total FROM a JOIN dt_1 USING (id)");
    shell("run.sh sql q.hql --table dt=1 -o out.csv --report r.json")
        .succeeds()
        .says(" dt=1: 1 record");
    assertThat(read("out.csv")).isEqualTo("total\n11\n");
    assertThat(folder.resolve("r.json")).isNotEmptyFile();
    shell("run.sh job nowhere.hql").fails(3, "hivejoin: nowhere.hql: no such file");
    Files.copy(Path.of("data/meals/meals.hql"), folder.resolve("job.hql"));
    assertThat(shell("run.sh job job.hql --help").succeeds().out()).contains("--meals");
    shell("run.sh join in in").fails(2, "--on");
  }

  @Test
  void pipesAreTheCallers() throws Exception {
    finish(
            shell(
                "ln -s /dev/stdin in; run.sh join in <(echo $'bob\\tx') --no-header --on 2=1 && rm in",
                folder),
            CHAIN)
        .hasRows("ann|bob|x");
    write("log", "before\n");
    finish(shell(OF_STDIN + " -o /dev/stdout >>log", folder), CHAIN).succeeds();
    assertThat(read("log")).isEqualTo("before\ngrandchild\tgrandparent\nann\tcy\n");
  }

  @Test
  void closedOrFullOutputEndsTheRun() throws Exception {
    Process client = shell("run.sh sql -e 'SET hive.cbo.enable'", folder);
    client.getInputStream().close();
    assertThat(client.getErrorStream().readAllBytes()).isEmpty();
    assertThat(client.waitFor()).isEqualTo(141);
    shell("run.sh sql -e 'SET hive.cbo.enable' >/dev/full").fails(4, "cannot be written: No space");
  }

  @Test
  @Tag("slow")
  void clientsAtOnceGetTheirOwnRows() throws Exception {
    List<Process> clients =
        IntStream.range(0, 3).mapToObj(n -> Uncheck.get(() -> clientInFolder(n))).toList();
    for (int n = 0; n < clients.size(); n++) {
      finish(clients.get(n), "").hasRows("a|c" + n);
    }
  }

  private Process clientInFolder(int n) throws IOException {
    write(n + "/f", "a\tb\nb\tc" + n + "\n");
    return shell("cd " + n + " && run.sh grandparents --family f", folder);
  }

  @Test
  @Tag("slow")
  void nothingOfOneCallIsLeftForTheNext() throws Exception {
    shell("run.sh sql -e 'SET mine=1; CREATE TEMPORARY TABLE mine (a INT)'").succeeds();
    assertThat(shell("run.sh sql -e 'SET mine; SHOW TABLES'").succeeds().out())
        .contains("mine is undefined")
        .containsOnlyOnce("mine");
  }

  @Test
  @Tag("slow")
  void signalOrKillCancelsAndCleansUp() throws Exception {
    Process signalled = endlessCall();
    signalled.toHandle().destroy();
    finish(signalled, "").fails(143, "cancelled");
    assertThat(folder.resolve("tmp")).isEmptyDirectory();

    endlessCall().destroyForcibly();
    await(() -> folder.resolve("tmp").toFile().list().length == 0);
    assertThat(folder.resolve("out.tsv")).doesNotExist();
  }

  @Test
  void callWithAWrongPasswordDoesNothing() throws Exception {
    Path state = home().resolve("server/state.properties");
    String right = Files.readString(state);
    try {
      Files.writeString(state, right.replace("password=", "password=not"));
      shell("run.sh sql -e 'SELECT 1' -o out.tsv").fails(4, "connection to Hive was lost");
    } finally {
      Files.writeString(state, right);
    }
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  @Tag("slow")
  void callerWithAnotherUmaskKeepsIt() throws Exception {
    shell("umask 007; run.sh sql -e 'SELECT 1' -o out.tsv").succeeds();
    assertThat(Files.getPosixFilePermissions(folder.resolve("out.tsv")))
        .isEqualTo(PosixFilePermissions.fromString("rw-rw----"));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  @Tag("slow")
  void stoppingTheServerCancelsItsCalls() throws Exception {
    Process client = endlessCall();
    shell("run.sh server stop").succeeds();
    finish(client, "").fails(4, "cancelled");
    assertThat(folder.resolve("tmp")).isEmptyDirectory();
    await(() -> inScratch("hivejoin-scratch").isEmpty());
  }
}

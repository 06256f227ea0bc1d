package io.hivejoin.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hive.ql.Driver;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Homes that change their place, in processes whose every path is an awkward one. */
@Tag("slow")
class HomeTest extends ChildProcessTest {
  private static final String AWKWARD = "my 100%25 表";

  private Path top() {
    return folder.resolve(AWKWARD);
  }

  private Outcome callAt(String home, String line, String... whole) throws Exception {
    ProcessBuilder builder = child(Main.class, words(line, whole)).directory(folder.toFile());
    List<String> command = builder.command();
    int classPath = command.indexOf("-cp");
    command.set(
        classPath + 1, hiveInAwkwardFolder() + File.pathSeparator + command.get(classPath + 1));
    command.addAll(
        classPath,
        List.of(
            "-Dhivejoin.home=" + top().resolve(home),
            "-Djava.io.tmpdir=" + Files.createDirectories(top().resolve("tmp"))));
    builder.environment().put("LC_ALL", "C.UTF-8");
    return finish(builder.start(), "");
  }

  private Path hiveInAwkwardFolder() throws Exception {
    Path jar = Path.of(Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Path copy = Files.createDirectories(top()).resolve(jar.getFileName());
    return Files.exists(copy) ? copy : Files.copy(jar, copy);
  }

  private List<String> query(String home, String script) throws Exception {
    return callAt(home, "beeline --silent=true --showHeader=false --outputformat=csv2 -e", script)
        .succeeds()
        .out()
        .lines()
        .filter(line -> !line.isEmpty())
        .toList();
  }

  /** Version 0.1.0 made it in /tmp/home, with one table over /tmp/users-folder. */
  private void unpackReleasedHome(String home) throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(
            requireNonNull(HomeTest.class.getResourceAsStream("/homes/0.1.0.zip")))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path place = top().resolve(home).resolve(entry.getName());
        if (entry.isDirectory()) {
          Files.createDirectories(place);
        } else {
          Files.copy(zip, place);
        }
      }
    }
  }

  private Map<Path, Long> filesOf(String home) throws IOException {
    try (Stream<Path> all = Files.walk(top().resolve(home))) {
      return all.collect(toMap(path -> path, path -> path.toFile().lastModified()));
    }
  }

  @Test
  void releasedHomeGetsTransactionsAndOutlivesAKilledOne() throws Exception {
    unpackReleasedHome("first");
    assertThat(
            query(
                "first",
                """
                CREATE TRANSACTIONAL TABLE counts (who STRING, n INT) STORED AS ORC;
                INSERT INTO counts SELECT grandchild, 1 FROM pairs;
                SELECT * FROM counts"""))
        .containsExactly("ann,1");
    String halting =
        "UPDATE counts SET n = 9 WHERE REFLECT('java.lang.System', 'exit', n + 6) IS NULL";
    assertThat(callAt("first", "sql --kept -e", halting).status()).isEqualTo(7);
    callAt("first", "sql --kept -e", "UPDATE counts SET n = n + 1; SELECT * FROM counts")
        .hasRows("ann|2");
  }

  @Test
  void releasedHomeOpensWholeAndItsCopyLeavesItAlone() throws Exception {
    unpackReleasedHome("first");
    String all = "SELECT * FROM pairs; SELECT * FROM seen; SELECT * FROM sales.days ORDER BY dt;";
    assertThat(query("first", all + "SHOW CREATE TABLE theirs"))
        .startsWith("ann,cy", "ann", "odd,a b:c", "old,mon")
        .contains("  'file:/tmp/users-folder'");

    FileUtils.copyDirectory(top().resolve("first").toFile(), top().resolve("copy").toFile());
    Map<Path, Long> original = filesOf("first");
    write("family", "dee\teve\neve\tfay\n");
    callAt("copy", "grandparents --family family --into pairs --force").succeeds();
    Files.move(top().resolve("copy"), top().resolve("moved"));
    assertThat(
            query(
                "moved",
                "CREATE TABLE sales.added AS SELECT 1 AS n; ALTER TABLE sales.days DROP PARTITION (dt = 'mon');"
                    + all
                    + "DROP DATABASE sales CASCADE"))
        .containsExactly("dee,fay", "dee", "odd,a b:c");
    assertThat(filesOf("first")).isEqualTo(original);
    assertThat(top().resolve("moved/warehouse/external").toFile().list()).hasSize(1);

    assertThat(top().resolve("copy")).doesNotExist();
    assertThat(top().resolve("tmp")).isEmptyDirectory();
    // Hive would write beside it, under the name that it has in a URI.
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(AWKWARD, "family");
  }
}

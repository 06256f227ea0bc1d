package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each entry of a folder is read, is hidden, or fails the run: ours and Hive's own text tables. */
class FolderEntriesTest extends ChildProcessTest {
  @TempDir Path input;

  private void shell(String commands) throws Exception {
    finish(new ProcessBuilder("bash", "-ec", commands).directory(input.toFile()).start(), "")
        .succeeds();
  }

  private String textTableOver(Path location) {
    return write(
            "q.hql",
            "CREATE TEMPORARY EXTERNAL TABLE t (line STRING) STORED AS TEXTFILE LOCATION '"
                + location
                + "'; SELECT COUNT(line) AS n FROM t")
        .toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "echo x > \"$(printf 'b\\321\\247\\311')\" | not UTF-8",
        "mkfifo pipe | pipe, socket or device",
        "ln -s /dev/null device | pipe, socket or device",
        "ln -s gone link | link to a missing file",
        "ln -s self self | symbolic links",
        "mkdir b c; ln -s ../c b/link; ln -s ../b c/link | has no end",
      })
  void entryThatCannotBeReadFailsTheRun(String making, String phrase) throws Exception {
    Files.writeString(input.resolve("a"), CHAIN);
    shell(making);
    run("grandparents --family", input.toString()).fails(3, phrase);
    Outcome plain = run("sql", textTableOver(input)).says(phrase);
    assertThat(plain.status()).isGreaterThan(2);
  }

  @Test
  void hiddenEntriesAreSkippedWhateverTheyAre() throws Exception {
    Files.writeString(input.resolve("a"), CHAIN);
    shell("mkfifo _pipe; ln -s gone .link; ln -s . _loop; touch \"$(printf '_\\321')\"");
    run("grandparents --family", input.toString()).hasRows("ann|cy");
    run("sql", textTableOver(input)).hasRows("2");
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"000", "644"})
  void subfolderThatCannotBeEnteredFailsTheRun(String mode) throws Exception {
    Files.writeString(input.resolve("a"), CHAIN);
    shell("mkdir -p shut/below; cp a shut/b; cp a shut/below/c; chmod " + mode + " shut");
    try {
      withoutPrivileges("grandparents --family", input.toString())
          .fails(3, "shut", "permission denied");
      Path location = mode.equals("000") ? input.resolve("shut/below") : input;
      Outcome plain = withoutPrivileges("sql", textTableOver(location)).says("permission denied");
      assertThat(plain.status()).isGreaterThan(2);
    } finally {
      shell("chmod 755 shut");
    }
  }

  /** Root enters any folder, unless it gives up the capabilities for that. */
  private Outcome withoutPrivileges(String line, String argument) throws Exception {
    ProcessBuilder builder = child(Main.class, words(line, argument));
    if (Files.isExecutable(input.resolve("shut"))) {
      builder.command().addAll(0, List.of("setpriv", "--bounding-set=-all", "--inh-caps=-all"));
    }
    return finish(builder.start(), "");
  }
}

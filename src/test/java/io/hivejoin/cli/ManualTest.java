package io.hivejoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringTokenizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples of the README and the manual are true. */
class ManualTest extends CommandLineTest {
  private static List<File> pages() {
    return Stream.concat(
            Stream.of(new File("README.md")),
            FileUtils.listFiles(new File("docs"), new String[] {"md"}, false).stream())
        .toList();
  }

  private static String textOf(File file) {
    return Uncheck.get(() -> Files.readString(file.toPath()));
  }

  private static List<String> blocks(String language) {
    return pages().stream()
        .flatMap(
            page ->
                Pattern.compile("(?s)```" + language + "\n(.*?)```")
                    .matcher(textOf(page))
                    .results())
        .map(block -> block.group(1))
        .toList();
  }

  static Stream<String> commands() {
    return blocks("sh").stream()
        .flatMap(String::lines)
        .filter(line -> line.matches("\\./run.sh \\w.*"));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void commandGivesRows(String command) {
    assertThat(run(false, wordsOf(command)).succeeds().rows()).isNotEmpty();
  }

  /** Splits what follows run.sh as a shell does. */
  private static List<String> wordsOf(String command) {
    return new StringTokenizer(StringUtils.substringAfter(command, "./run.sh "), ' ', '"')
        .getTokenList();
  }

  static List<String> shownRuns() {
    return blocks("console");
  }

  @ParameterizedTest
  @MethodSource("shownRuns")
  void shownRunPrintsJustThat(String block) {
    String[] shown = block.split("\n", 2);
    Outcome outcome = run(true, wordsOf(shown[0])).succeeds();
    String account = StringUtils.substringAfterLast(outcome.err(), "\033[K");
    assertThat(outcome.out() + StringUtils.substringBeforeLast(account, " in "))
        .isEqualTo(StringUtils.substringBeforeLast(shown[1], " in "));
  }

  @Test
  void hiveQlRunsOrIsPartOfTheExampleJob() {
    String job = textOf(new File("data/meals/meals.hql"));
    assertThat(blocks("sql").stream().filter(block -> !job.contains(block)))
        .isNotEmpty()
        .allSatisfy(
            block -> {
              write("q.hql", block);
              assertThat(
                      run(
                              "sql @q.hql --hivevar",
                              "folder=" + Path.of("data/logins/user").toAbsolutePath())
                          .succeeds()
                          .rows())
                  .isNotEmpty();
            });
  }

  @Test
  void javaIsPartOfATest() {
    String tests =
        FileUtils.listFiles(new File("src/test/java/io/hivejoin/manual"), null, false).stream()
            .map(ManualTest::textOf)
            .collect(joining());
    assertThat(blocks("java"))
        .isNotEmpty()
        .allSatisfy(block -> assertThat(tests).containsIgnoringWhitespaces(block));
  }

  @Test
  void linksLeadToFiles() {
    for (File page : pages()) {
      Pattern.compile("]\\(([^)#]+)")
          .matcher(textOf(page))
          .results()
          .forEach(link -> assertThat(page.toPath().resolveSibling(link.group(1))).exists());
    }
  }
}

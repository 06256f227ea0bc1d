package io.hivejoin.testing;

import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.Failures;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.script.Script;
import io.hivejoin.script.query.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/**
 * A test that is a folder: fixtures in {@code given}, scripts, and what to find in {@code expect}.
 */
public final class FolderTest {
  private static final String GIVEN = "given";
  private static final String EXPECT = "expect";
  private static final String RESULT = "result";
  private static final String ERROR = "error.txt";

  private final Path folder;

  private FolderTest(Path folder) {
    this.folder = folder;
  }

  /** Returns the tests in a folder, or the one that it is. */
  public static List<FolderTest> in(Path folder) {
    List<Path> subfolders = entriesOf(folder).stream().filter(Files::isDirectory).toList();
    if (subfolders.stream()
        .anyMatch(inner -> StringUtils.equalsAny(nameOf(inner), GIVEN, EXPECT))) {
      return List.of(new FolderTest(folder));
    }
    if (subfolders.isEmpty()) {
      throw new BadInputException(
          folder + " holds no test: a test is a subfolder with given/, *.hql and expect/");
    }
    return subfolders.stream().map(FolderTest::new).toList();
  }

  /** Leaves out what is hidden, by Hive's rule. */
  private static List<Path> entriesOf(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !StringUtils.startsWithAny(nameOf(entry), ".", "_"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new BadInputException(folder + ": " + Failures.reason(e), e);
    }
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.toAbsolutePath().normalize().getFileName());
  }

  public String name() {
    return nameOf(folder);
  }

  private List<Path> filesIn(String part) {
    return Files.exists(folder.resolve(part)) ? entriesOf(folder.resolve(part)) : List.of();
  }

  /** Returns what is not as expected. A statement that fails unexpectedly throws. */
  public List<String> run(TestSession hive) {
    List<Path> scripts = scripts();
    filesIn(GIVEN).forEach(file -> hive.fill(tableOf(file), TextTable.read(file)));
    Path error = folder.resolve(EXPECT).resolve(ERROR);
    Optional<String> wrongEnd = Optional.empty();
    if (Files.exists(error)) {
      wrongEnd = runToFailure(scripts, hive, Uncheck.get(() -> Files.readString(error)).strip());
    } else {
      scripts.forEach(script -> hive.run(TestSession.read(script)));
    }
    Optional<ResultTable> result = hive.lastResult();
    return Stream.concat(
            wrongEnd.stream().map(fault -> error + ": " + fault),
            filesIn(EXPECT).stream()
                .filter(file -> !file.equals(error))
                .flatMap(
                    file -> compare(file, result, hive).map(how -> file + ": " + how).stream()))
        .toList();
  }

  private List<Path> scripts() {
    List<Path> entries = entriesOf(folder);
    for (Path entry : entries) {
      // Else a misspelled folder would make a test that cannot fail.
      if (Files.isDirectory(entry) && !entry.endsWith(GIVEN) && filesIn(EXPECT).isEmpty()) {
        throw new BadInputException(
            entry + ": a test's expected tables are files in " + folder.resolve(EXPECT));
      }
    }
    List<Path> scripts = entries.stream().filter(file -> nameOf(file).endsWith(".hql")).toList();
    if (scripts.isEmpty()) {
      throw new BadInputException(folder + " holds no .hql file");
    }
    return scripts;
  }

  private static Optional<String> runToFailure(List<Path> scripts, TestSession hive, String words) {
    try {
      scripts.forEach(script -> hive.run(TestSession.read(script)));
      return Optional.of("no statement failed");
    } catch (HivejoinException failure) {
      return Optional.of("the failure was another: " + failure.getMessage())
          .filter(message -> !String.valueOf(failure.getMessage()).contains(words));
    }
  }

  private static String tableOf(Path file) {
    if (!FilenameUtils.isExtension(nameOf(file), "csv", "tsv", "txt")) {
      throw new BadInputException(file + ": a table's file ends in .csv, .tsv or .txt");
    }
    return FilenameUtils.getBaseName(nameOf(file));
  }

  /** Of a table, only the columns that the file names are compared. */
  private static Optional<String> compare(
      Path file, Optional<ResultTable> result, TestSession hive) {
    TextTable expected = TextTable.read(file);
    if (tableOf(file).equals(RESULT)) {
      return result.isEmpty()
          ? Optional.of("no statement was a query")
          : result.get().differenceFrom(expected);
    }
    String query =
        expected.header.stream().map(TableName::quoted).collect(joining(", ", "SELECT ", " FROM "))
            + Fixtures.nameOf(tableOf(file)).hql();
    try {
      return hive.run(Script.parse("", query)).table().differenceFrom(expected);
    } catch (HivejoinException noSuchTableOrColumn) {
      return Optional.of(String.valueOf(noSuchTableOrColumn.getMessage()));
    }
  }
}

package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.hivejoin.engine.embedded.EmbeddedHive;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.io.TempDir;

/** Calls the command line in this process, on files in a folder. {@code @name} is a file there. */
abstract class CommandLineTest {
  static final String CHAIN = "ann\tbob\nbob\tcy\n";

  // While one is open, the calls share one start of Hive.
  @SuppressWarnings("UnusedVariable")
  private static final EmbeddedHive HIVE = new EmbeddedHive();

  @TempDir Path folder;

  Path write(String name, String text) {
    return write(name, text.getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) {
    Path file = folder.resolve(name);
    Uncheck.run(() -> FileUtils.writeByteArrayToFile(file.toFile(), bytes));
    return file;
  }

  String read(String name) {
    return Uncheck.get(() -> Files.readString(folder.resolve(name)));
  }

  /** Returns the words of a line, which are parted by spaces, and then those that are whole. */
  List<String> words(String line, String... whole) {
    return Stream.concat(
            Splitter.on(' ').omitEmptyStrings().splitToList(line).stream(), Stream.of(whole))
        .map(word -> word.replace("@", folder + "/"))
        .toList();
  }

  Outcome run(String line, String... whole) {
    return run(false, words(line, whole));
  }

  /**
   * Also asserts what holds for every call: no stack trace, and no file changed but its outputs.
   */
  Outcome run(boolean terminal, List<String> words) {
    Map<String, String> before = files();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        new Cli(new Console(out, new PrintStream(err, true, UTF_8), terminal, terminal))
            .run(words.toArray(String[]::new));
    Outcome outcome = new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    assertThat(outcome.err()).doesNotContain("\tat ", "internal error");
    Map<String, String> after = files();
    for (String option :
        status == 0 ? List.of("-o", "--rejects", "--report") : List.of("--report")) {
      if (words.contains(option)) {
        before.remove(words.get(words.indexOf(option) + 1));
        after.remove(words.get(words.indexOf(option) + 1));
      }
    }
    for (String word : status == 0 && words.contains("--unmatched") ? words : List.<String>of()) {
      if (word.matches("(left|right)=.*")) {
        after.remove(word.substring(word.indexOf('=') + 1));
      }
    }
    assertThat(after).isEqualTo(before);
    return outcome;
  }

  private Map<String, String> files() {
    Map<String, String> digests = new TreeMap<>();
    for (File file : FileUtils.listFiles(folder.toFile(), null, true)) {
      digests.put(file.toString(), file.length() + " bytes at " + file.lastModified());
    }
    return digests;
  }

  Outcome sql(String script, String... options) {
    write("q.hql", script.replace("<here>", folder.toString()));
    return run("sql @q.hql", options);
  }

  Outcome grandparents(String family, String... options) {
    return grandparents(family.getBytes(UTF_8), options);
  }

  Outcome grandparents(byte[] family, String... options) {
    write("family.txt", family);
    return run("grandparents --family @family.txt", options);
  }

  Outcome teachers(String student, String teacher, String... options) {
    write("student.txt", student);
    write("teacher.txt", teacher);
    return run("teachers --student @student.txt --teacher @teacher.txt", options);
  }

  Outcome logins(String login, String user, String sex, String... options) {
    write("login.txt", login);
    write("user.txt", user);
    write("sex.txt", sex);
    return run("logins --login @login.txt --user @user.txt --sex @sex.txt", options);
  }

  /** Returns a script whose task does not end. */
  String endlessScript() {
    return write(
            "endless.hql",
            "SELECT REFLECT('java.lang.Thread', 'sleep', n) FROM (SELECT EXPLODE(ARRAY(600000L)) AS n) once")
        .toString();
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static String lines(int count, IntFunction<String> line) {
    return IntStream.range(0, count)
        .mapToObj(number -> line.apply(number) + "\n")
        .collect(joining());
  }
}

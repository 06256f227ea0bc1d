package io.hivejoin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.hivejoin.job.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each sample, with all its inputs saved in another way, gives its expected rows. */
class SavedOtherwiseTest extends CommandLineTest {
  private static final Map<String, String> HEADERS =
      Map.of(
          "logins/login", "User ID\tSex ID\tLogin Date",
          "logins/user", "USER_ID\tUSER_NAME\tPROVINCE",
          "logins/sex", "性别编号\t性别",
          "teachers/student", "Student\tCourse",
          "teachers/teacher", "CourseId\tTeacher",
          "scores/student", "SID\tSName\tSClass\tSCID",
          "scores/score", "scid\tscname\tscore\tsid",
          "scores/class", "Class ID\tClass Name");

  private static final Map<String, UnaryOperator<String>> WAYS =
      Map.of(
          "by a spreadsheet",
              text ->
                  "\uFEFFReport;\r\n;\r\n"
                      + text.replace('\t', ';').replace("\n", ";\r\n")
                      + ";;\r\n",
          "with quotes and padding",
              text ->
                  text.replaceAll("[^\t\n]+", " \"$0\" ")
                      .replace('\t', ',')
                      .replaceAll("(2012)(..)(..)", "$1/$2/$3 08:00")
                      .replace('\n', '\r'),
          "with its columns reversed",
              text ->
                  text.lines()
                      .map(line -> String.join("|", Lists.reverse(List.of(line.split("\t", -1)))))
                      .collect(joining("\n")));

  static Stream<Arguments> cases() {
    return Samples.names().stream()
        .flatMap(job -> WAYS.keySet().stream().sorted().map(way -> Arguments.of(job, way)));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("cases")
  void rowsAreTheSame(String job, String way) throws IOException {
    List<String> call =
        new ArrayList<>(words(job + (job.equals("logins") ? " --from 2012-01-01" : "")));
    for (Map.Entry<String, Path> input : Samples.inputs(job).entrySet()) {
      String header = HEADERS.get(job + "/" + input.getKey());
      String text =
          (header == null ? "" : header + "\n")
              + Files.readString(input.getValue().resolve(input.getKey() + ".txt"));
      call.addAll(
          List.of(
              "--" + input.getKey(), write(input.getKey(), WAYS.get(way).apply(text)).toString()));
    }
    assertThat(run(false, call).succeeds().out().lines())
        .containsExactlyInAnyOrderElementsOf(Samples.expected(job).lines().toList());
  }
}

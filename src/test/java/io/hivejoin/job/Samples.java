package io.hivejoin.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.function.Uncheck;

/** The jobs of {@code hql/} on their samples in {@code data/}. */
public final class Samples {
  private Samples() {}

  public static List<String> names() {
    return List.of("logins", "grandparents", "teachers", "scores");
  }

  /** Returns the folder of each input. */
  public static Map<String, Path> inputs(String job) {
    return Job.named(job).header().inputs().stream()
        .collect(
            Collectors.toMap(
                input -> input, input -> Path.of("data", job, input).toAbsolutePath()));
  }

  public static ScriptJob job(String name) {
    ScriptJob job = Job.named(name);
    inputs(name).forEach((input, folder) -> job.with(input, folder.toString()));
    return job;
  }

  /** Returns the expected file, with its header. */
  public static String expected(String job) {
    return Uncheck.get(() -> Files.readString(Path.of("data", job, "expected.tsv")));
  }

  public static void assertRowsOf(String job, Result result) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    result.writeTo(out);
    assertThat(out.toString(UTF_8).lines())
        .containsExactlyInAnyOrderElementsOf(expected(job).lines().toList());
  }
}

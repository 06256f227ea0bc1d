package io.hivejoin.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.error.BadInputException;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import io.hivejoin.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The job scripts as they stand, without the runner. */
@ExtendWith(HiveExtension.class)
class ScriptsTest {
  @ParameterizedTest
  @CsvSource({
    "logins, user sex",
    "grandparents, family",
    "teachers, teacher",
    "scores, score class"
  })
  void hintedTablesAreHeldAndAllMapsAreVectorized(String job, String lookups, TestHive hive) {
    Samples.inputs(job).forEach(hive::set);
    hive.set("from", "").set("to", "").run("SET hive.cbo.enable=false");
    hive.run(Path.of("hql", job + ".hql"))
        .assertMapJoined(
            Stream.of(lookups.split(" ")).map(input -> job + "_" + input).toArray(String[]::new))
        .assertVectorized();
  }

  @ParameterizedTest
  @MethodSource("io.hivejoin.job.Samples#names")
  void scriptGivesItsRowsOnMapReduce(String job, TestHive hive) {
    Samples.inputs(job).forEach(hive::set);
    hive.set("from", "").set("to", "").run("SET hive.execution.engine=mr");
    hive.run(Path.of("hql", job + ".hql")).assertRows(Samples.expected(job));
  }

  @ParameterizedTest
  @MethodSource("io.hivejoin.job.Samples#names")
  void scriptGivesItsRowsUnderTheCostBasedOptimizer(String job, TestHive hive) {
    Samples.inputs(job).forEach(hive::set);
    hive.set("from", "")
        .set("to", "")
        .run(Script.builtIn(job).text())
        .assertRows(Samples.expected(job));
  }

  @Test
  void scriptFailsOnABadRecord(TestHive hive, @TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("f"), "a,b\nb,c\nd\n");
    assertThatThrownBy(() -> hive.set("family", folder).run(Path.of("hql/grandparents.hql")))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("f:3: expected 2 fields");
  }

  @Test
  void installScriptHasEveryFunction() {
    assertThat(functionsOf("install")).isNotEmpty().isEqualTo(functionsOf("init"));
  }

  private static List<String> functionsOf(String script) {
    return Pattern.compile("FUNCTION (\\w+ AS '[\\w.]+')")
        .matcher(Script.builtIn(script).text())
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}

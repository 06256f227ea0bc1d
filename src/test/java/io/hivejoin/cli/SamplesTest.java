package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SamplesTest extends CommandLineTest {
  @Test
  void everySampleGivesItsExpectedRows() {
    run("").succeeds().says("All 6 samples gave their expected rows");
  }

  @Test
  void helpComesFromTheScriptsHeader() {
    assertThat(run("logins --help").succeeds().out())
        .contains("Counts the logins", "--login=PATH", "--from=DATE");
  }

  @Test
  void completionKnowsTheCommandsAndTheirOptions() {
    assertThat(run("completion").succeeds().out()).contains("grandparents", "--mapjoin-limit");
  }

  @ParameterizedTest
  @CsvSource({
    "jion, there is no command 'jion'",
    "grandparents, --family",
    "grandparents --family @f --timeout soon, not a duration",
    "grandparents --family @f --mapjoin-limit big, not a size",
    "grandparents --family @f --encoding klingon, unknown encoding",
    "grandparents --family @f --separator user=;, no input 'user'",
    "grandparents --family @f --report r.txt, .json or .html",
    "grandparents --family @f --url http://host, jdbc:hive2://",
    "ancestors --family @f --generations 0, 1 or more",
    "logins --login @f --user @f --sex @f --from 03/04/2024, only one day",
    "logins --login @f --user @f --sex @f --from 2024-02-01 --to 2024-01-01, is after",
    "join @f @f, needs a key",
    "server restart, 'start, stop or status'"
  })
  void wrongCallSaysWhatIsWrong(String call, String phrase) {
    write("f", CHAIN);
    run(call).fails(2, phrase);
  }
}

package io.hivejoin.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(HiveExtension.class)
class JavaApiTest {
  @Test
  void eightThreadsShareOneHive() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try (Hivejoin hive = Hivejoin.embedded()) {
      List<Callable<Void>> runs =
          Stream.concat(Samples.names().stream(), Samples.names().stream())
              .<Callable<Void>>map(
                  job ->
                      () -> {
                        try (Result result = hive.run(Samples.job(job))) {
                          Samples.assertRowsOf(job, result);
                        }
                        return null;
                      })
              .toList();
      for (Future<Void> run : threads.invokeAll(runs)) {
        run.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void borrowedConnectionKeepsItsSettingsAndGetsNoTable(TestHive hive) throws IOException {
    hive.run("SET hive.auto.convert.join=false");
    for (int run = 0; run < 2; run++) {
      try (Result result = Hivejoin.on(hive.connection()).run(Samples.job("teachers"))) {
        Samples.assertRowsOf("teachers", result);
      }
    }
    assertThat(hive.run("SHOW TABLES").rows()).isEmpty();
    assertThat(hive.run("SET hive.auto.convert.join").rows())
        .containsExactly(List.of("hive.auto.convert.join=false"));
  }

  @Test
  void intoKeepsATypedTableAndReplacesItOnlyByForce(TestHive hive) {
    Hivejoin hivejoin = Hivejoin.on(hive.connection());
    hivejoin.run(Samples.job("logins"), new RunOptions().into("kept")).close();
    hive.run("SELECT SUM(login_count) AS logins FROM kept").assertRows("logins\n10");
    assertThatThrownBy(() -> hivejoin.run(Samples.job("teachers"), new RunOptions().into("kept")))
        .isInstanceOf(WrongCallException.class);
    hivejoin.run(Samples.job("teachers"), new RunOptions().into("kept").force()).close();
    hive.run("SELECT * FROM kept").assertRows(Samples.expected("teachers"));
  }

  @Test
  void failedCheckCarriesItsAccount() {
    try (Hivejoin hive = Hivejoin.embedded()) {
      assertThatThrownBy(() -> hive.run(Samples.job("logins"), new RunOptions().strict()))
          .isInstanceOfSatisfying(
              FailedChecks.class,
              failed ->
                  assertThat(failed.account().steps().get(0).unmatchedKeys())
                      .containsExactly(new Account.Key("9", 1)));
    }
  }

  @Test
  void inputThatChangesDuringTheRunIsRefused(@TempDir Path folder) throws IOException {
    Path family = Files.writeString(folder.resolve("family"), "a,b\nb,c\n");
    RunOptions options =
        new RunOptions()
            .output(folder.resolve("out").toString())
            .onProgress(
                (stage, share) -> {
                  if (stage.equals("joining")) {
                    Uncheck.run(
                        () -> Files.writeString(family, "c,d\n", StandardOpenOption.APPEND));
                  }
                });
    try (Hivejoin hive = Hivejoin.embedded()) {
      assertThatThrownBy(
              () -> hive.run(Job.named("grandparents").with("family", family.toString()), options))
          .isInstanceOf(BadInputException.class)
          .hasMessageContaining("changed during the run");
    }
    assertThat(folder.resolve("out")).doesNotExist();
  }
}

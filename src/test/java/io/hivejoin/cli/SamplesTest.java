package io.hivejoin.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class SamplesTest {
  @Test
  void everySampleGivesItsExpectedRows() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        new Cli(
                new Console(
                    new ByteArrayOutputStream(), new PrintStream(err, true, UTF_8), false, false))
            .run();
    assertThat(status).as(err.toString(UTF_8)).isZero();
  }
}

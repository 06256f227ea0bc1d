package io.hivejoin.engine.embedded;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.hadoop.hive.ql.exec.tez.TezTask;
import org.junit.jupiter.api.Test;

class QueryCancellationTest {
  @Test
  void privateFieldThatHasAnotherNameOrTypeIsAnError() {
    assertThatThrownBy(() -> QueryCancellation.field(TezTask.class, "renamed", Boolean.TYPE))
        .hasMessageContaining("could not be cancelled");
    assertThatThrownBy(() -> QueryCancellation.field(TezTask.class, "isShutdown", Integer.TYPE))
        .hasMessageContaining("could not be cancelled");
  }
}

package io.hivejoin.cluster;

import static io.hivejoin.cluster.MiniCluster.at;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.job.Samples;
import java.nio.file.Path;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A secured server that runs as itself, as Hive advises for SQL-standard authorization. */
class WithoutDoAsTest {
  /** Sorting makes a table over files that the server wrote. */
  @Test
  void userMayUseAndRemoveWhatTheServerWrote(@TempDir Path folder) throws Exception {
    try (SecuredCluster secured = new SecuredCluster(folder, false)) {
      FileSystem files = secured.cluster.files();
      files.setOwner(at("/tmp"), null, "servers");
      secured.install();
      Client.Call call =
          secured.alice.run(
              "teachers",
              "--student",
              "data/teachers/student",
              "--teacher",
              "data/teachers/teacher",
              "--sort");
      assertThat(call.succeeds().out().lines())
          .containsExactlyInAnyOrderElementsOf(Samples.expected("teachers").lines().toList());
      assertThat(secured.cluster.applications()).containsOnly("hive");
      assertThat(files.globStatus(at("/tmp/hivejoin-*"))).isEmpty();
    }
  }
}

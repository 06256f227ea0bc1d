package io.hivejoin.engine.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildTest {
  @Test
  void changesWithASettingButNotWithTheTimeOfBuilding(@TempDir Path classes) throws IOException {
    Path ours = Files.createDirectories(classes.resolve("io/hivejoin"));
    Files.writeString(ours.resolve("local.properties"), "a=1");
    String before = Build.digest(classes);
    Files.writeString(ours.resolve("hivejoin-udf.jar"), "made later");
    assertThat(Build.digest(classes)).isEqualTo(before);
    Files.writeString(ours.resolve("local.properties"), "a=2");
    assertThat(Build.digest(classes)).isNotEqualTo(before);
  }
}

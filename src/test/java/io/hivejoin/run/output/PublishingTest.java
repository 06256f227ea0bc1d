package io.hivejoin.run.output;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.engine.Workspace;
import io.hivejoin.error.WrongCallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PublishingTest {
  @TempDir Path folder;

  private void requireOutside(String output, String read) {
    try (Workspace workspace = new Workspace();
        Outputs outputs =
            new Outputs(
                folder.resolve(output).toString(),
                null,
                null,
                List.of(),
                true,
                List.of(),
                workspace)) {
      outputs.requireOutside(new org.apache.hadoop.fs.Path(folder.resolve(read).toUri()), read);
    }
  }

  @Test
  void outputLandsInNothingThatIsRead() throws IOException {
    Files.createDirectories(folder.resolve("in/deep"));
    Files.createDirectories(folder.resolve("in/_done"));
    Files.createFile(folder.resolve("in/_file"));
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("in"));
    for (List<String> pair :
        List.of(
            List.of("in/out", "in"),
            List.of("in/deep/out", "link"),
            List.of("link/out", "in"),
            List.of("link/_file", "in/_file"))) {
      assertThatThrownBy(() -> requireOutside(pair.get(0), pair.get(1)), "%s", pair)
          .isInstanceOf(WrongCallException.class);
    }
    List.of("in/_out", "in/_done/out", "in2").forEach(output -> requireOutside(output, "in"));
  }
}

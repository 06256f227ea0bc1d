package io.hivejoin.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
  @TempDir Path folder;

  @Test
  void removesAnAbandonedFolderButNoneThatAUserNamed() throws IOException {
    List<String> names =
        List.of("hivejoin-scratch-2024", "hivejoin-scratch-1234567890123456789.saved");
    for (String name : Iterables.concat(names, List.of("hivejoin-scratch-1234567890123456789"))) {
      Files.setLastModifiedTime(
          Files.createDirectory(folder.resolve(name)), FileTime.fromMillis(0));
    }
    Scratch.createIn(folder).close();
    assertThat(folder.toFile().list()).containsExactlyInAnyOrderElementsOf(names);
  }

  @Test
  void adoptsNoFileThatExists() throws IOException {
    Path theirs = Files.createFile(folder.resolve("theirs"));
    try (Scratch scratch = Scratch.createIn(folder)) {
      assertThatThrownBy(() -> scratch.adopt(theirs))
          .isInstanceOf(FileAlreadyExistsException.class);
    }
    assertThat(theirs).exists();
  }
}

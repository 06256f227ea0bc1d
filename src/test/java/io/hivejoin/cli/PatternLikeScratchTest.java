package io.hivejoin.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class PatternLikeScratchTest extends ChildProcessTest {
  /** Hive would expand the name as a glob, and move no rows into the result's folder. */
  @Test
  void temporaryFolderThatReadsAsAPatternLosesNoRows() throws Exception {
    Path odd = Files.createDirectory(folder.resolve("a[1]{x}"));
    ProcessBuilder child = child(Main.class, List.of("sql", "-e", "SELECT EXPLODE(ARRAY(1, 2))"));
    child.command().replaceAll(word -> word.replace("tmpdir=" + scratch(), "tmpdir=" + odd));
    finish(child.start(), "").hasRows("1; 2");
  }
}

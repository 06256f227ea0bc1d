package io.hivejoin.run.check;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.text.layout.ExpectedLayoutFinder;
import io.hivejoin.text.layout.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DigestTest {
  // Enough bytes for several chunks and splits.
  private static final List<String> ROWS =
      IntStream.range(0, 60_000).mapToObj(row -> row + "\t" + "x".repeat(row % 300 + 1)).toList();

  private final Configuration conf = new Configuration();
  @TempDir Path folder;

  private org.apache.hadoop.fs.Path write(List<String> lines) throws IOException {
    return new org.apache.hadoop.fs.Path(
        Files.write(Files.createTempFile(folder, "rows", ""), lines).toUri());
  }

  private Digest written(List<String> lines) throws IOException {
    return Digest.of(RowFiles.unnamed(write(lines), conf));
  }

  private Optional<Digest> expected(List<String> lines) throws IOException {
    SourceFile file = SourceFile.list(write(lines), "expected", conf).get(0);
    Finding found = file.examine(new ExpectedLayoutFinder(List.of("id", "note")), conf);
    return Digest.of(
        new Input("", "", "", List.of(new Input.Part(file, found, found.layout()))), 2, conf);
  }

  private static List<String> changed(Consumer<List<String>> change) {
    List<String> rows = new ArrayList<>(ROWS);
    change.accept(rows);
    return rows;
  }

  @Test
  void orderAndLayoutDoNotCount() throws IOException {
    List<String> shuffled = changed(rows -> Collections.shuffle(rows, new Random(1)));
    Digest digest = written(ROWS);
    assertThat(written(shuffled).agreesWith(digest)).isTrue();
    shuffled.replaceAll(row -> row.replace("\t", ",\"") + "\"\r");
    shuffled.add(0, "id,note\r");
    assertThat(expected(shuffled).orElseThrow().agreesWith(digest)).isTrue();
  }

  @Test
  void oneChangedLostOrDoubledRowCounts() throws IOException {
    Digest digest = written(ROWS);
    for (Consumer<List<String>> change :
        List.<Consumer<List<String>>>of(
            rows -> rows.set(30_000, "30000\ty"),
            rows -> rows.remove(rows.size() - 1),
            rows -> rows.add(rows.get(0)),
            rows -> rows.set(45_000, rows.get(7)))) {
      assertThat(written(changed(change)).agreesWith(digest)).isFalse();
      assertThat(expected(changed(change)).orElseThrow().agreesWith(digest)).isFalse();
    }
  }

  @Test
  void pairsOfEqualRowsDoNotCancel() throws IOException {
    assertThat(written(List.of("a", "a")).agreesWith(written(List.of("b", "b")))).isFalse();
  }

  @Test
  void lateLineBreakIsRead() throws IOException {
    List<String> rows = changed(all -> all.add("1\t\"two\nlines\""));
    assertThat(expected(rows).orElseThrow().agreesWith(written(rows))).isTrue();
  }

  @Test
  void badRecordLeavesNoDigest() throws IOException {
    assertThat(expected(changed(rows -> rows.add("1\t2\t3")))).isEmpty();
  }
}

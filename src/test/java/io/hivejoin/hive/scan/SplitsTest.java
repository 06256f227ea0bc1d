package io.hivejoin.hive.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.text.Layout;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.hadoop.conf.Configuration;

class SplitsTest {
  private static final Configuration CONF = new Configuration();

  @Property(seed = "1", tries = 200)
  void anySplitSizeGivesEachRecordOnce(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 90) int size) throws IOException {
    Random random = new Random(seed);
    List<String> records =
        IntStream.range(0, random.nextInt(30))
            .mapToObj(id -> id + "," + List.of("", "名", "\"a,b\"", "x\"y").get(random.nextInt(4)))
            .toList();
    String text =
        "\uFEFFtitle\r\nid,v\r\n"
            + records.stream()
                .map(
                    record ->
                        record
                            + List.of("\n", "\r\n", "\r", "\n\n", "\r\n\r\n")
                                .get(random.nextInt(5)))
                .collect(joining());
    File file = File.createTempFile("splits", ".csv");
    try {
      Files.writeString(file.toPath(), random.nextBoolean() ? text : text.stripTrailing());
      assertThat(
              read(
                  SourceFile.list(new org.apache.hadoop.fs.Path(file.toURI()), "f", CONF).get(0),
                  size))
          .isEqualTo(records);
    } finally {
      Files.delete(file.toPath());
    }
  }

  private static List<String> read(SourceFile file, int splitSize) throws IOException {
    CONF.setInt(SplitPlanner.SPLIT_SIZE, splitSize);
    Layout layout =
        file.examine(new OpenLayoutFinder(List.of("id"), ReadOptions.NONE), CONF).layout();
    List<List<FilePiece>> groups =
        SplitPlanner.plan(List.of(FilePiece.whole(0, file, layout)), 1, CONF);
    assertThat(groups.size())
        .isGreaterThanOrEqualTo((int) (file.length() - layout.dataStart()) / splitSize);
    List<String> found = new ArrayList<>();
    for (List<FilePiece> group : groups) {
      try (RecordSource source =
          new CheckedRecords(new RecordSplit(file.path(), group, new String[0]), CONF)) {
        for (RecordBatch batch = source.next(); batch != null; batch = source.next()) {
          for (int record = 0; record < batch.records.size(); record++) {
            found.add(new String(batch.records.recordBytes(record), UTF_8));
          }
        }
      }
    }
    return found;
  }
}

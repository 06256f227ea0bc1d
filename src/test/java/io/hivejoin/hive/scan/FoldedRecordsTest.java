package io.hivejoin.hive.scan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldedRecordsTest extends FilesTest {
  /** With no room, the counts overflow after each batch of records. */
  @ParameterizedTest
  @ValueSource(ints = {5, 5000})
  void copiesAddUpWhenTheCountsOverflow(int distinctLater) throws IOException {
    Random random = new Random(distinctLater);
    List<String> rows =
        IntStream.range(0, 9000)
            .mapToObj(
                row ->
                    random.nextInt(row < 3000 ? 5 : distinctLater)
                        + (random.nextBoolean() ? "|" : "|x"))
            .toList();
    SourceFile file = file(String.join("\n", rows)).get(0);
    RecordSplit split =
        RecordSplit.of(FilePiece.whole(0, file, Layout.of(Separator.PIPE).withWidth(2, 2, "")));

    List<String> found = new ArrayList<>();
    int handedOn = 0;
    try (RecordSource folded = new FoldedRecords(new CheckedRecords(split, CONF), 0)) {
      for (RecordBatch batch = folded.next(); batch != null; batch = folded.next()) {
        found.addAll(rows(batch));
        handedOn += batch.records.size();
      }
    }

    assertThat(HashMultiset.create(found)).isEqualTo(HashMultiset.create(rows));
    assertThat(handedOn).isStrictlyBetween(Set.copyOf(rows).size(), rows.size());
  }
}

package io.hivejoin.engine.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.io.BytesWritable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowOrderTest {
  private static final byte[] ALPHABET = {1, 2, 127, -128, -1};

  /** As in Hive's keys, a zero ends a text. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 50, 5000})
  void rowsComeInTheOrderOfTheirKeysBytes(int rows) {
    Random random = new Random(rows);
    RowBuffer buffer = new RowBuffer();
    List<byte[]> keys = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
      byte[] key = new byte[1 + random.nextInt(23)];
      int shared = random.nextInt(20);
      for (int at = 0; at < key.length - 1; at++) {
        key[at] = at < shared ? 2 : ALPHABET[random.nextInt(ALPHABET.length)];
      }
      keys.add(key);
      buffer.add(new BytesWritable(key), new BytesWritable(new byte[] {(byte) random.nextInt()}));
    }
    keys.sort(Arrays::compareUnsigned);

    RowOrder order = new RowOrder(buffer);

    for (int rank = 0; rank < rows; rank++) {
      Block row = order.at(rank);
      assertThat(Arrays.copyOfRange(row.bytes, row.keyStart, row.valueStart))
          .isEqualTo(keys.get(rank));
    }
  }
}

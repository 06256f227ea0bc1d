package io.hivejoin.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class KeyCountsTest {
  private static Map<List<String>, Long> counted(List<List<String>> rows) {
    KeyCounts counts = new KeyCounts();
    Keys keys = new Keys();
    for (List<List<String>> batch : Lists.partition(rows, 100)) {
      keys.clear();
      for (List<String> row : batch) {
        for (String value : row) {
          if (value == null) {
            keys.addNullPart();
          } else {
            byte[] bytes = ("<" + value + ">").getBytes(UTF_8);
            keys.addPart(bytes, 1, bytes.length - 2);
          }
        }
        keys.endKey();
      }
      counts.countEach(keys, new int[100]);
    }
    Map<List<String>, Long> found = new LinkedHashMap<>();
    for (int entry : counts.entries()) {
      List<String> key = new ArrayList<>();
      counts.readKey(
          entry,
          new Keys.Reader() {
            @Override
            protected void takeNull() {
              key.add(null);
            }

            @Override
            protected void take(byte[] value, int length) {
              key.add(new String(value, 0, length, UTF_8));
            }
          });
      assertThat(found.put(key, counts.number(entry))).isNull();
    }
    return found;
  }

  private static void assertCounted(List<List<String>> rows) {
    assertThat(
            counted(rows)
                .equals(
                    rows.stream()
                        .collect(Collectors.groupingBy(row -> row, Collectors.counting()))))
        .isTrue();
  }

  @Property(seed = "1", tries = 50)
  void keysOfAnyLengthsAndBytesStayApart(@ForAll long seed) {
    Random random = new Random(seed);
    Supplier<String> value =
        () ->
            random.nextInt(10) == 0
                ? null
                : "\0\b".repeat(random.nextInt(9))
                    + "\0".repeat(random.nextInt(2))
                    + "名".repeat(random.nextInt(2));
    assertCounted(
        Stream.generate(() -> Arrays.asList(value.get(), value.get())).limit(2000).toList());
  }

  /** Among 400,000 keys, about 19 pairs have the same hash of 32 bits. */
  @Test
  void keysWithOneHashStayApart() {
    assertCounted(
        IntStream.range(0, 800_000).mapToObj(row -> List.of("k" + row % 400_000, "x")).toList());
  }

  @Test
  void keyMayBeLongerThanAPage() {
    String longKey = "x".repeat(1 << 20);
    assertCounted(
        List.of(
            List.of("a", "b"),
            List.of(longKey, "1"),
            List.of("c", "d"),
            List.of(longKey, "2"),
            List.of(longKey, "1")));
  }
}

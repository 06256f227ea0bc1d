package io.hivejoin.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Random tables, and the ways to save one. */
public final class RandomTables {
  private RandomTables() {}

  static Arbitrary<String> values() {
    return Arbitraries.of(
            "a",
            "Zo",
            "7",
            "0.50",
            "名",
            "é",
            "😀",
            " ",
            "\u3000",
            "\u00A0",
            "\t",
            ",",
            ";",
            "|",
            "\u0001",
            "\"",
            "\\",
            "\\N",
            "\n",
            "\r\n",
            "\r",
            "longer than a word")
        .list()
        .ofMinSize(1)
        .ofMaxSize(4)
        .map(parts -> String.join("", parts))
        .injectNull(0.1);
  }

  /** Each row has the same width, and a value. */
  static Arbitrary<List<List<String>>> any() {
    return Arbitraries.integers()
        .between(2, 5)
        .flatMap(
            width ->
                values()
                    .list()
                    .ofSize(width)
                    .filter(row -> row.stream().anyMatch(Objects::nonNull))
                    .list()
                    .ofMaxSize(25));
  }

  /** Writes a record as a spreadsheet would, with or without padding and needless quotes. */
  static String line(List<String> row, String separator, Random style) {
    return row.stream()
        .map(
            value -> {
              String padding = style.nextInt(4) == 0 ? " " : "";
              if (value == null) {
                return padding + (style.nextBoolean() ? "" : "\\N");
              }
              boolean bare = value.matches("[\\w.名é]+") && style.nextBoolean();
              return padding + (bare ? value : '"' + value.replace("\"", "\"\"") + '"') + padding;
            })
        .collect(joining(separator));
  }

  static List<List<String>> read(InputStream utf8, Layout layout) throws IOException {
    utf8.skipNBytes(layout.dataStart());
    List<List<String>> rows = new ArrayList<>();
    Records records = new Records();
    try (RecordStream in = new RecordStream(utf8, layout, layout.dataStart(), Long.MAX_VALUE)) {
      while (in.read(records, 7)) {
        for (int record = 0; record < records.size(); record++) {
          assertThat(new RecordChecker(layout).faultOf(records, record)).isNull();
          rows.add(records.values(record));
        }
      }
    }
    return rows;
  }
}

package io.hivejoin.bench.measure;

import static java.util.stream.Collectors.joining;

import io.hivejoin.bench.common.Job;
import io.hivejoin.bench.contender.Launch;
import io.hivejoin.bench.data.DuckDb;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Brings what a contender wrote to a form in which it compares with the others'. */
final class Results {
  private static final Pattern FRACTION = Pattern.compile("-?\\d+\\.\\d+([eE][-+]?\\d+)?");

  /** Engines give a quotient to different numbers of places. */
  private static final int PLACES = 3;

  private Results() {}

  static RowDigest digest(Job job, Launch launch, Path work) throws IOException {
    Path text = work.resolve("comparable.tsv");
    switch (job) {
      case PARQUET_JOIN -> writeAsText(launch.result(), text);
      case TPCH -> Files.write(text, roundedRows(launch.result(), launch.hasHeader()));
      default -> {
        return RowDigest.of(launch.result(), launch.hasHeader(), job == Job.SORTED_JOIN);
      }
    }
    return RowDigest.of(text, /* hasHeader= */ false, /* inOrder= */ false);
  }

  private static void writeAsText(Path parquet, Path text) throws IOException {
    DuckDb.execute(
        "COPY (FROM read_parquet(%s)) TO '%s' (FORMAT csv, DELIMITER '\\t', HEADER false)"
            .formatted(
                RowDigest.filesOf(parquet).stream()
                    .map(file -> "'" + file + "'")
                    .collect(joining(", ", "[", "]")),
                text));
  }

  /**
   * Returns the rows of several small tables. Those with headers share a file, with a blank line
   * between them; a row of one NULL is passed over in all.
   */
  static List<String> roundedRows(Path result, boolean haveHeaders) throws IOException {
    List<String> rows = new ArrayList<>();
    for (Path file : RowDigest.filesOf(result)) {
      String before = "";
      for (String line : Files.readAllLines(file)) {
        boolean isHeader = haveHeaders && before.isEmpty();
        if (!isHeader && !line.isEmpty() && !line.equals("\"\"")) {
          rows.add(Arrays.stream(line.split("\t", -1)).map(Results::round).collect(joining("\t")));
        }
        before = line;
      }
    }
    return rows;
  }

  /** Only some engines keep the blanks around a value, and only some quote it. */
  private static String round(String field) {
    String value = field.replace("\"", "").strip();
    return FRACTION.matcher(value).matches()
        ? new BigDecimal(value).setScale(PLACES, RoundingMode.HALF_UP).toPlainString()
        : value;
  }
}

package io.hivejoin.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * Writes TPC-H's tables with {@code |} between fields, their {@code columns} and the {@code
 * queries}. All three come from Trino's generator.
 */
final class Tpch implements Generator {
  /** About the length of {@code lineitem}. */
  static final long ROWS_AT_SCALE_ONE = 6_000_000;

  private static final int QUERIES = 22;

  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    Path columns = Files.createDirectories(folder.resolve("columns"));
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      Files.write(columns.resolve(name), table.getColumns().stream().map(Tpch::declare).toList());
      Iterator<? extends TpchEntity> entities =
          table.createGenerator((double) rows / ROWS_AT_SCALE_ONE, 1, 1).iterator();
      try (Writer out =
          Files.newBufferedWriter(
              Files.createDirectory(folder.resolve(name)).resolve("part.tbl"))) {
        while (entities.hasNext()) {
          Parts.stopIfInterrupted();
          String endingInBar = entities.next().toLine();
          out.write(endingInBar, 0, endingInBar.length() - 1);
          out.write('\n');
        }
      }
    }
    Path queries = Files.createDirectory(folder.resolve("queries"));
    for (int query = 1; query <= QUERIES; query++) {
      Files.writeString(queries.resolve(String.format(Locale.ROOT, "q%02d", query)), textOf(query));
    }
  }

  private static String declare(TpchColumn<?> column) {
    return column.getColumnName()
        + switch (column.getType().getBase()) {
          case IDENTIFIER -> " BIGINT";
          case INTEGER -> " INT";
          case DATE -> " DATE";
          case DOUBLE -> " DECIMAL(12,2)";
          case VARCHAR -> " STRING";
        };
  }

  /** Returns one statement that all contenders take: no spelling of Trino's, and no view. */
  private static String textOf(int query) throws IOException {
    try (InputStream text = TpchTable.class.getResourceAsStream("queries/q" + query + ".sql")) {
      return new String(requireNonNull(text).readAllBytes(), UTF_8)
          .replaceAll("--.*", "")
          .replaceAll("decimal '([\\d.]+)'", "$1")
          .replaceAll("date\\(('.*?')\\)", "DATE $1")
          .replaceAll(
              "(?s)count\\(o_orderkey\\)(.*) \\(c_custkey, c_count\\)",
              "count(o_orderkey) AS c_count$1")
          .replaceAll("(?s)CREATE OR REPLACE VIEW revenue AS(.*?);", "WITH revenue AS ($1)")
          .replace(";", "")
          .strip();
    }
  }
}

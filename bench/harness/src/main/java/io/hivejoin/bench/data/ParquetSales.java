package io.hivejoin.bench.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Writes the sales and customers of {@code text} as Parquet, with typed columns. */
record ParquetSales(Sales text) implements Generator {
  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    try (TemporaryFolder csv = new TemporaryFolder(folder)) {
      text.write(csv.path(), rows, random);
      convert(csv.path(), folder, "sales", "['INT', 'INT', 'TEXT', 'DECIMAL(5,2)', 'DATE']");
      convert(csv.path(), folder, "customers", "['INT', 'TEXT', 'TEXT']");
    }
  }

  private static void convert(Path from, Path to, String table, String types) throws IOException {
    DuckDb.execute(
        "COPY (FROM read_csv('%s/*', header = true, types = %s)) TO '%s/part-00000.parquet'"
            .formatted(from.resolve(table), types, Files.createDirectory(to.resolve(table))));
  }
}

package io.hivejoin.job;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.hivejoin.engine.HiveSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded random tables, as files for hivejoin and as tables of DuckDB. */
final class Oracle implements AutoCloseable {
  final Random random;
  private final Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
  private final Path folder;

  Oracle(long seed, Path folder) throws SQLException {
    this.random = new Random(seed);
    this.folder = folder;
  }

  /** Returns one of some keys, the low ones more often, and now and then NULL. */
  Supplier<String> keys(int count) {
    return () -> random.nextInt(40) == 0 ? null : "k" + random.nextInt(1 + random.nextInt(count));
  }

  Supplier<String> numbered(String prefix) {
    AtomicInteger next = new AtomicInteger();
    return () -> prefix + next.getAndIncrement();
  }

  /**
   * Makes a table whose rows are spread over three files with headers, and returns their folder.
   */
  String table(String name, String header, int rows, List<Supplier<String>> columns)
      throws IOException, SQLException {
    List<StringBuilder> files =
        Stream.generate(() -> new StringBuilder(header + "\n")).limit(3).toList();
    for (int row = 0; row < rows; row++) {
      String line =
          columns.stream().map(column -> Objects.toString(column.get(), "")).collect(joining(","));
      files.get(random.nextInt(3)).append(line.matches(",*") ? "" : line + "\n");
    }
    Path table = Files.createDirectory(folder.resolve(name));
    for (int file = 0; file < files.size(); file++) {
      Files.writeString(table.resolve(file + ".csv"), files.get(file));
    }
    try (Statement create = duckdb.createStatement()) {
      create.execute(
          "CREATE TABLE \"%s\" AS FROM read_csv('%s/*.csv', header = true, delim = ',', all_varchar = true)"
              .formatted(name, table));
    }
    return table.toString();
  }

  Multiset<List<String>> rows(String query) throws SQLException {
    Multiset<List<String>> rows = HashMultiset.create();
    try (Statement statement = duckdb.createStatement();
        ResultSet found = statement.executeQuery(query)) {
      while (found.next()) {
        rows.add(HiveSession.valuesOf(found));
      }
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    duckdb.close();
  }
}

package io.hivejoin.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import io.hivejoin.engine.HiveSession;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** TPC-H's queries over tables of text files give DuckDB's rows. */
@Tag("slow")
class TpchTest {
  private static final double SCALE = 0.01;

  private static final List<Integer> JOINS =
      List.of(0, 7, 2, 0, 5, 0, 5, 7, 5, 3, 4, 1, 1, 1, 1, 1, 1, 2, 1, 1, 3, 0);

  @TempDir static Path folder;
  private static Hivejoin hive;
  private static Connection duckdb;
  private static final Map<String, String> DECLARATIONS = new HashMap<>();

  @BeforeAll
  static void generate() throws IOException, SQLException {
    hive = Hivejoin.embedded();
    duckdb = DriverManager.getConnection("jdbc:duckdb:");
    for (TpchTable<?> table : TpchTable.getTables()) {
      String name = table.getTableName();
      Path file = Files.createDirectory(folder.resolve(name)).resolve(name + ".tbl");
      Files.write(
          file, Iterables.transform(table.createGenerator(SCALE, 1, 1), TpchEntity::toLine));
      String columns = table.getColumns().stream().map(TpchTest::declare).collect(joining(", "));
      DECLARATIONS.put(
          name,
          "CREATE TEMPORARY EXTERNAL TABLE %s (%s) ${hivevar:hj_text} LOCATION '%s';\n"
              .formatted(name, columns, file.getParent()));
      try (Statement statement = duckdb.createStatement()) {
        statement.execute(
            "CREATE TABLE %s (%s); COPY %1$s FROM '%s' (DELIMITER '|')"
                .formatted(name, columns, file));
      }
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

  @AfterAll
  static void close() throws SQLException {
    hive.close();
    duckdb.close();
  }

  static IntStream queries() {
    return IntStream.rangeClosed(1, 22);
  }

  /** Respells what only Trino takes, and makes a view of temporary tables a CTE. */
  private static String textOf(int query) throws IOException {
    return Resources.toString(
            Resources.getResource("io/trino/tpch/queries/q" + query + ".sql"), UTF_8)
        .replaceAll("--.*", "")
        .replaceAll("decimal '([\\d.]+)'", "$1")
        .replaceAll("date\\(('.*?')\\)", "DATE $1")
        .replaceAll(
            "(?s)count\\(o_orderkey\\)(.*) \\(c_custkey, c_count\\)",
            "count(o_orderkey) AS c_count$1")
        .replaceAll("(?s)CREATE OR REPLACE VIEW revenue AS(.*?);", "WITH revenue AS ($1)");
  }

  @ParameterizedTest
  @MethodSource("queries")
  void queryGivesDuckDbsRows(int query) throws IOException, SQLException {
    String text = textOf(query);
    List<List<String>> expected = new ArrayList<>();
    try (Statement statement = duckdb.createStatement();
        ResultSet found = statement.executeQuery(text)) {
      while (found.next()) {
        expected.add(HiveSession.valuesOf(found));
      }
    }
    String tables = String.join("", Maps.filterKeys(DECLARATIONS, text::contains).values());

    try (Result result =
        hive.run(Job.sql(Files.writeString(folder.resolve("q" + query + ".hql"), tables + text)))) {
      assertThat(result.account().passed()).isTrue();
      assertThat(result.account().notAccounted()).isEmpty();
      assertThat(result.account().steps()).hasSize(JOINS.get(query - 1));
      List<List<String>> rows = result.rows();
      assertThat(rows).isNotEmpty().hasSameSizeAs(expected);
      for (int row = 0; row < rows.size(); row++) {
        assertThat(rows.get(row)).zipSatisfy(expected.get(row), TpchTest::assertSame);
      }
    }
  }

  /** Hive rounds a quotient to six or more places, where DuckDB gives a double. */
  private static void assertSame(String ours, String theirs) {
    if (NumberUtils.isCreatable(theirs) && theirs.contains(".")) {
      assertThat(new BigDecimal(ours))
          .isCloseTo(new BigDecimal(theirs), within(new BigDecimal("0.000001")));
    } else {
      assertThat(ours).isEqualTo(StringUtils.strip(theirs));
    }
  }
}

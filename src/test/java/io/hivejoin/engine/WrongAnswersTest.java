package io.hivejoin.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.generated.PlainHive;
import io.hivejoin.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Queries to which Hive 4.0.1 gives a wrong answer unless it is guarded. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WrongAnswersTest {
  private final PlainHive hive = new PlainHive();

  @BeforeAll
  void makeTable() {
    hive.execute(
        "CREATE TEMPORARY TABLE t (id INT, g STRING, h STRING, v INT, wide DECIMAL(20, 2), price DECIMAL(12, 2)) STORED AS ORC",
        """
        INSERT INTO t VALUES (1, 'a', 'x', 5, 200, 1.5), (2, 'a', 'y', NULL, 50, 2.5), (3, 'b', 'x', NULL, 10, NULL),
          (4, 'b', 'y', NULL, NULL, 4), (5, 'b', 'y', 7, 1, 0.25)""");
  }

  @AfterAll
  void close() {
    hive.close();
  }

  private void assertRows(String query, String... rows) {
    assertThat(hive.lines(query)).as(query).containsExactlyInAnyOrder(rows);
  }

  private void assertRowsWithoutOptimizer(String query, String... rows) {
    hive.execute("SET hive.cbo.enable=false");
    try {
      assertRows(query, rows);
    } finally {
      hive.execute("SET hive.cbo.enable=true");
    }
  }

  private String plan(String query) {
    return String.join("\n", hive.lines("EXPLAIN VECTORIZATION DETAIL " + query));
  }

  @Test
  void createAsKeepsEveryValueAndIsCounted() {
    hive.execute(
        "CREATE TEMPORARY TABLE made AS SELECT 'two\\nlines' AS v, DATE '1582-10-10' AS d UNION ALL SELECT 'x\\001y', DATE '0001-01-01'");
    assertRows(
        "SELECT v, CAST(d AS STRING) FROM made", "two\nlines|1582-10-10", "x\u0001y|0001-01-01");
    assertRows("SELECT COUNT(*) FROM made", "2");
  }

  @Test
  void hashedFullJoinFindsTheColumnsThatAreLeftAfterPruning() {
    hive.execute("SET hive.optimize.dynamic.partition.hashjoin=true");
    try {
      assertRowsWithoutOptimizer(
          "SELECT l.price, r.n FROM (SELECT * FROM t WHERE id < 3) l FULL JOIN (SELECT id + 1 AS id, COUNT(*) AS n FROM t WHERE id < 3 GROUP BY id) r ON l.id = r.id",
          "1.50|null",
          "2.50|1",
          "null|1");
    } finally {
      hive.execute("SET hive.optimize.dynamic.partition.hashjoin=false");
    }
  }

  @Test
  void groupedLeftSideOfAnOuterJoinIsKept() {
    String joined = " FROM (SELECT v FROM t GROUP BY v) grouped LEFT JOIN t ON grouped.v = t.id";
    assertRows("SELECT COUNT(*)" + joined, "3");
    assertRows("SELECT COALESCE(t.h, '-')" + joined, "y", "-", "-");
  }

  @Test
  void otherTablesStayText(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("rows"), "a\u00011\n");
    hive.execute(
        "CREATE TEMPORARY TABLE loaded (k STRING, n INT)",
        "LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE loaded",
        "CREATE TEMPORARY TABLE delimited ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' AS SELECT * FROM loaded");
    assertRows("SELECT * FROM delimited", "a|1");
    assertThat(hive.lines("SHOW CREATE TABLE delimited").toString()).contains("TextInputFormat");
  }

  @Test
  void withQueryUsedThriceKeepsLineBreaks() {
    assertRows(
        "WITH w AS (SELECT MAX(CONCAT(g, '\\n', h)) AS m FROM t) SELECT m FROM w UNION ALL SELECT m FROM w UNION ALL SELECT m FROM w",
        "b\ny",
        "b\ny",
        "b\ny");
  }

  @Test
  void decimalTimesCase() {
    assertRows(
        "SELECT t.id, t.wide * CASE WHEN t.h = 'y' THEN 1.10 ELSE 1.25 END FROM t JOIN t u ON t.id = u.id WHERE t.g = 'a'",
        "1|250.0000",
        "2|55.0000");
    assertRows("SELECT wide * (1 - price) FROM t WHERE id = 1", "-100.0000");
    assertThat(hive.lines("SET hive.cbo.enable")).containsExactly("hive.cbo.enable=true");
  }

  @Test
  void unvectorizedStatementKeepsTheOptimizer() {
    assertRows(
        "SELECT wide * CASE WHEN h = 'y' THEN 1.10 ELSE 1.25 END FROM t WHERE g = 'a' EXCEPT SELECT 55",
        "250.0000");
  }

  @Test
  void ordinaryDecimalArithmeticStaysVectorized() {
    assertThat(
            plan(
                """
        SELECT g, SUM(price * (1 - price) * (1 + price)), AVG(price), SUM(wide * price),
          100.00 * SUM(CASE WHEN h LIKE 'x%' THEN price * (1 - price) ELSE 0 END) / SUM(price * (1 - price))
        FROM t WHERE price BETWEEN 0.06 - 0.01 AND 6 + 0.01 GROUP BY g"""))
        .contains("vectorized: true")
        .doesNotContain("vectorized: false", "enabled: false");
  }

  @Test
  void decimalPartitionKeepsItsFraction() {
    hive.execute(
        "CREATE TEMPORARY TABLE parts (n INT) PARTITIONED BY (p DECIMAL(6, 2)) STORED AS ORC",
        "INSERT INTO parts PARTITION (p = 1.25) VALUES (1), (2)");
    assertRows("SELECT p, p + n FROM parts", "1.25|2.25", "1.25|3.25");
    assertRows("SELECT p, SUM(p) FROM parts GROUP BY p", "1.25|2.50");
    assertThat(plan("SELECT SUM(n) FROM parts")).contains("vectorized: true");
  }

  @Test
  void windowsOverNulls() {
    assertRows(
        """
        SELECT id, SUM(v) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND CURRENT ROW),
          AVG(v) OVER (ORDER BY id ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING),
          LAST_VALUE(v) IGNORE NULLS OVER (ORDER BY id) FROM t""",
        "1|5|5.0|5",
        "2|5|5.0|5",
        "3|null|null|5",
        "4|null|7.0|5",
        "5|7|7.0|7");
    assertRows(
        "SELECT id, SUM(v) OVER (PARTITION BY g ORDER BY id ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) FROM t",
        "1|5",
        "2|null",
        "3|7",
        "4|7",
        "5|7");
    assertRows(
        "SELECT id, SUM(v) OVER w, AVG(price) OVER w FROM t WINDOW w AS (ORDER BY id RANGE BETWEEN 1 PRECEDING AND CURRENT ROW)",
        "1|5|1.500000",
        "2|5|2.000000",
        "3|null|2.500000",
        "4|null|4.000000",
        "5|7|2.125000");
  }

  @Test
  void largeDoubleDoesNotSpoilLaterFrames() {
    assertRows(
        "SELECT SUM(IF(id = 1, 1E20, 1E0)) OVER (ORDER BY id ROWS 1 PRECEDING) FROM t",
        "1.0E20",
        "1.0E20",
        "2.0",
        "2.0",
        "2.0");
  }

  @Test
  void windowKeepsItsPartitionColumnsApart() {
    assertRows(
        "SELECT g, h, ROW_NUMBER() OVER (PARTITION BY h, g ORDER BY id) FROM t",
        "a|x|1",
        "a|y|1",
        "b|x|1",
        "b|y|1",
        "b|y|2");
  }

  @Test
  void whereAfterLateralView() {
    assertRows(
        "SELECT k, e FROM (SELECT 1 AS k) s LATERAL VIEW EXPLODE(ARRAY(1, 2)) l AS e WHERE k != e",
        "1|2");
  }

  @Test
  void twoDistinctCounts() {
    assertRows("SELECT COUNT(DISTINCT g, h), COUNT(DISTINCT g, v) FROM t", "4|2");
  }

  @Test
  void manyVertices() {
    assertThat(
            hive.lines(
                IntStream.range(0, 12)
                    .mapToObj(
                        n -> "SELECT SUM(id + " + n + ") AS s FROM t t" + n + " WHERE id > -" + n)
                    .collect(Collectors.joining(" UNION ALL "))))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 12).mapToObj(n -> "" + (15 + 5 * n)).toList());
  }

  @Test
  void temporaryPartitionsAreFound() {
    hive.execute(
        "CREATE TEMPORARY TABLE days (n INT) PARTITIONED BY (p STRING, q INT)",
        "INSERT INTO days VALUES (1, 'a', 9), (2, 'b', 10)");
    assertRows("SELECT n FROM days WHERE p = 'a'", "1");
    assertRows("SELECT n FROM days WHERE q > 9", "2");
    assertRows("SELECT n, COUNT(*) FROM days JOIN t ON p = g GROUP BY n", "1|2", "2|3");
    assertThatThrownBy(() -> hive.execute("ALTER TABLE days DROP PARTITION (p = 'a')"))
        .hasMessageContaining("temporary table days");
  }

  @Test
  void betweenWithOneNullBound() {
    assertRows("SELECT id FROM t WHERE id NOT BETWEEN v AND 2", "1", "3", "4", "5");
    assertRows(
        "SELECT id BETWEEN v AND 2, id NOT BETWEEN 3 AND v FROM t WHERE id IN (2, 3)",
        "null|true",
        "false|null");
  }

  @Test
  void decimalsOfMixedWidths() {
    assertRowsWithoutOptimizer(
        "SELECT DISTINCT COALESCE(COALESCE(price, price), wide) FROM t WHERE id = 3", "10.00");
    assertRows("SELECT id FROM t WHERE wide = COALESCE(price, 10.00) OR id IS NULL", "3");
    assertRowsWithoutOptimizer(
        "SELECT DISTINCT COALESCE(price + price, price) FROM t WHERE id < 3", "3.00", "5.00");
    assertRowsWithoutOptimizer(
        "SELECT id FROM t WHERE price <= CASE WHEN v IS NULL THEN price ELSE price END",
        "1",
        "2",
        "4",
        "5");
    assertRows(
        "SELECT IF(id < 3, IF(id = 1, 1.50, 1.00), price) FROM t",
        "1.50",
        "1.00",
        "null",
        "4.00",
        "0.25");
  }

  @Test
  void inListOfAnOuterJoinWithoutTheOptimizer() {
    assertRowsWithoutOptimizer(
        "SELECT COUNT(*) FROM t FULL JOIN t u ON t.id = u.id AND u.price IN (1.5, 4)", "8");
  }

  @Test
  void firstValueForgetsRowsThatLeftTheFrame() {
    assertRows(
        "SELECT id, FIRST_VALUE(v) IGNORE NULLS OVER (ORDER BY id DESC ROWS BETWEEN CURRENT ROW AND 2 FOLLOWING) FROM t WHERE id > 1",
        "5|7",
        "4|null",
        "3|null",
        "2|null");
  }

  @Test
  void rollUpOfNoRowsHasItsTotal() {
    assertRows("SELECT g, COUNT(*) FROM t WHERE id < id GROUP BY ROLLUP (g)", "null|0");
  }

  @Test
  void notInWithoutTheOptimizer() {
    String notIn = " WHERE t.id NOT IN (SELECT u.v FROM t u WHERE u.id = t.id)";
    assertRowsWithoutOptimizer("SELECT t.id FROM t" + notIn, "1", "5");
    hive.execute(
        "CREATE TEMPORARY TABLE kept AS SELECT t.id FROM t" + notIn,
        "INSERT INTO kept SELECT t.id FROM t" + notIn,
        "FROM (SELECT t.id FROM t"
            + notIn
            + ") s INSERT INTO kept SELECT id WHERE id = 1 INSERT INTO t SELECT id, '', '', 0, 0, 0 WHERE id = 0");
    assertRows("SELECT * FROM kept", "1", "1", "1", "5", "5");
    assertThatThrownBy(
            () ->
                hive.rows("SELECT t.id FROM t LATERAL VIEW OUTER EXPLODE(ARRAY(1)) l AS e" + notIn))
        .hasMessageContaining("write NOT EXISTS");
  }

  @Test
  void serverWithSqlAuthorizationTakesAllSettings() {
    String allowed =
        new HiveConf().getVar(HiveConf.ConfVars.HIVE_AUTHORIZATION_SQL_STD_AUTH_CONFIG_WHITELIST);
    assertThat(
            Script.builtIn("init").statements().stream()
                .map(statement -> StringUtils.substringBetween(statement.text(), "SET ", "="))
                .filter(name -> name != null && !name.startsWith("hivevar:")))
        .isNotEmpty()
        .allMatch(name -> name.matches(allowed));
  }

  /** Frame by frame, this would take 700 million steps. Hive keeps such a partition on disk. */
  @Test
  void wideFramesOverManyRows() {
    assertRows(
        """
        SELECT SUM(a), SUM(b) FROM (
          SELECT SUM(1) OVER (ORDER BY n ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS a,
            SUM(0.5) OVER (ORDER BY n ROWS 9999 PRECEDING) AS b
          FROM (SELECT POSEXPLODE(SPLIT(SPACE(29999), ' ')) AS (n, blank)) numbers) sums""",
        "450015000|125002500.0");
  }

  @Test
  void windowFollowsTheFirstDirectionOfARepeatedKey() {
    assertRows(
        "SELECT id, ROW_NUMBER() OVER (ORDER BY g DESC, g, id) FROM t",
        "3|1",
        "4|2",
        "5|3",
        "1|4",
        "2|5");
  }

  @Test
  void rollUpBesideACorrelatedSubqueryIsRefused() {
    String query =
        "SELECT g, COUNT(*) AS n FROM %1$s t WHERE id IN (SELECT u.id FROM %1$s u %2$s) GROUP BY ROLLUP (g)";
    assertRows(query.formatted("t", ""), "a|2", "b|3", "null|5");
    hive.execute(
        "CREATE TABLE lasting AS SELECT * FROM t",
        "CREATE VIEW totals AS " + query.formatted("lasting", "WHERE u.h = t.h"));
    for (String correlated :
        List.of(query.formatted("t", "WHERE u.h = t.h"), "SELECT * FROM totals")) {
      assertThatThrownBy(() -> hive.rows(correlated))
          .hasMessageContaining("write that subquery as a join");
    }
    hive.execute("DROP VIEW totals", "DROP TABLE lasting");
  }

  @Test
  void roundOfANarrowDecimalExpression() {
    assertRows("SELECT ROUND(COALESCE(price, 1.00), 1) FROM t WHERE id IN (3, 5)", "1.0", "0.3");
    assertRows(
        "SELECT ABS(ROUND(COALESCE(price, 1.00), 1)) FROM t WHERE id IN (3, 5)", "1.0", "0.3");
  }

  @Test
  void wholeNumberInADecimalCase() {
    assertRowsWithoutOptimizer(
        "SELECT m FROM (SELECT CASE WHEN v IS NULL THEN price ELSE 1.00 END AS m FROM t) s",
        "1.00",
        "2.50",
        "null",
        "4.00",
        "1.00");
  }

  @Test
  void nullSafeEqualityWithACase() {
    assertRowsWithoutOptimizer(
        "SELECT id FROM t WHERE v <=> CASE WHEN id = 2 THEN v ELSE id END", "2");
  }
}

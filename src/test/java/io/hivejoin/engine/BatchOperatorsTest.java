package io.hivejoin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.hivejoin.engine.batch.BatchHook;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.Task;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.parse.AbstractSemanticAnalyzerHook;
import org.apache.hadoop.hive.ql.parse.HiveSemanticAnalyzerHookContext;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Our operators get into each query's plan, and give the same rows as Hive's own. */
@ExtendWith(HiveExtension.class)
class BatchOperatorsTest {
  private static final String OUR_HOOKS = BatchHook.class.getName() + "," + Spy.class.getName();
  private static final String LONG = "x".repeat(70_000);

  private static String table(String header, int rows, long seed) {
    Random random = new Random(seed);
    List<String> odd = List.of("", "\u0001", "名", "a\u0002b", "1234567", "12345678");
    StringBuilder text = new StringBuilder(header + "\n" + LONG + "|" + LONG);
    for (int row = 0; row < rows; row++) {
      String key =
          random.nextInt(50) == 0
              ? odd.get(random.nextInt(odd.size()))
              : "k" + random.nextInt(4000);
      text.append(("\n" + key + "|" + row).repeat(1 + random.nextInt(2)));
    }
    return text.toString();
  }

  @BeforeEach
  void makeTables(TestHive hive) {
    // The number n is NULL for the odd keys, and for some keys needs all 64 bits.
    String typed =
        " STORED AS ORC AS SELECT *, CAST(SUBSTR(k, 2) AS BIGINT) * IF(k LIKE '%7', -1000000000000000, 1) AS n FROM ";
    hive.table("stream", table("k|v", 6000, 1))
        .table("lookup", table("k|w", 3000, 2))
        .run("CREATE TABLE big" + typed + "stream; CREATE TABLE small" + typed + "lookup");
  }

  private static Stream<DynamicTest> each(String operator, TestHive hive, String... queries) {
    return Stream.of(queries)
        .map(query -> DynamicTest.dynamicTest(query, () -> assertSameRows(operator, query, hive)));
  }

  @TestFactory
  Stream<DynamicTest> joinsGiveHivesRows(TestHive hive) {
    return Stream.concat(
        each(
            "OuterJoin",
            hive,
            "SELECT * FROM big LEFT JOIN small ON big.k = small.k",
            "SELECT v, w FROM (SELECT * FROM big WHERE v LIKE '%1') b LEFT JOIN lookup ON b.k = lookup.k",
            "SELECT v, w FROM big LEFT JOIN (SELECT * FROM small WHERE w = 'none') s ON big.k = s.k",
            "SELECT v, w FROM (SELECT IF(v = 'none', 'k0', 'k7') AS k, v FROM big) b LEFT JOIN small ON b.k = small.k",
            "SELECT v, w FROM big LEFT JOIN (SELECT k, w FROM small UNION ALL SELECT w, k FROM small) s ON big.k = s.k",
            "SELECT v, w FROM (SELECT k, v FROM big UNION ALL SELECT v, k FROM big) b LEFT JOIN small ON b.k = small.k",
            "SELECT v, a.w, b.w FROM big LEFT JOIN small a ON big.n + 1 = a.n AND v < '3' LEFT JOIN small b ON big.v = b.w AND b.k <> 'k1'",
            "SELECT * FROM big FULL JOIN small ON big.k = small.k",
            "SELECT * FROM small FULL JOIN big ON big.k = small.k",
            "SELECT v, small.*, small.n FROM big FULL JOIN small ON big.k = small.k AND big.n = small.n",
            "SELECT * FROM (SELECT * FROM big WHERE v = 'none') b FULL JOIN small ON b.n = small.n"),
        each(
            "InnerJoin",
            hive,
            "SELECT * FROM big JOIN small ON big.n = small.n",
            "SELECT v FROM big JOIN small ON big.k = small.k AND CAST(big.n AS INT) = CAST(small.n AS INT)",
            "SELECT v FROM big WHERE n IN (SELECT n FROM small UNION ALL SELECT n FROM small)"));
  }

  @TestFactory
  Stream<DynamicTest> groupsAndShufflesGiveHivesRows(TestHive hive) {
    return Stream.concat(
        each(
            "BatchGroups",
            hive,
            "SELECT k, n, COUNT(*), MIN(v), AVG(LENGTH(v)), SUM(CAST(v AS DECIMAL(9, 2))) FROM big GROUP BY k, n",
            "SELECT DISTINCT n % 3 = 0, SUBSTR(k, 1, 2), 'same' FROM big",
            // Enough groups for the table to be handed on in parts.
            "SELECT c, COUNT(*) FROM (SELECT COUNT(*) AS c FROM big a JOIN big b ON a.n % 100 = b.n % 100 GROUP BY a.v, b.v) pairs GROUP BY c"),
        each(
            "BlockSource",
            hive,
            "SET mapreduce.job.reduces=3; SELECT n, MAX(k), AVG(n % 5) FROM big GROUP BY n WITH ROLLUP",
            "SELECT v, n FROM big ORDER BY n DESC NULLS LAST, v LIMIT 700, 2000"));
  }

  @Test
  void sortedBlocksKeepHivesOrder(TestHive hive) {
    String query =
        "SELECT k, v FROM (SELECT k, v FROM big UNION ALL SELECT k, w FROM small) two ORDER BY k DESC, v";
    List<List<String>> ours = rowsWith(OUR_HOOKS, query, hive);
    assertThat(Spy.OPERATORS).contains("BlockSink", "BlockSource");
    assertThat(ours.equals(rowsWith(Spy.class.getName(), query, hive))).isTrue();
  }

  private static void assertSameRows(String operator, String query, TestHive hive) {
    Multiset<List<String>> ours = HashMultiset.create(rowsWith(OUR_HOOKS, query, hive));
    assertThat(Spy.OPERATORS).contains(operator, "BlockSink");
    Multiset<List<String>> stock = HashMultiset.create(rowsWith(Spy.class.getName(), query, hive));
    assertThat(Spy.OPERATORS).isNotEmpty().doesNotContain(operator, "BlockSink");
    assertThat(ours.size()).isEqualTo(stock.size()).isPositive();
    assertThat(Multisets.difference(stock, ours).size()).isZero();
  }

  private static List<List<String>> rowsWith(String hooks, String query, TestHive hive) {
    Spy.OPERATORS.clear();
    return hive.run(
            "SET hivejoin.account=false; SET hive.semantic.analyzer.hook=" + hooks + ";" + query)
        .rows();
  }

  @Test
  void sinkWritesHivesTextIntoAFolder(TestHive hive, @TempDir Path folder) {
    String insert =
        """
        INSERT OVERWRITE DIRECTORY '${to}' ${hivevar:hj_rows}
        SELECT k, -LENGTH(k), CAST(v AS BIGINT), CAST(v AS SMALLINT), n * 2000000, n > 0, n / 7, CAST(n / 7 AS FLOAT),
          CAST(n / 8 AS DECIMAL(5,3)), CAST(n AS DECIMAL(30,4)) / 1000, DATE_ADD(DATE '1582-10-10', n * 190),
          CAST(CONCAT(1970 + n % 9, '-03-31 02:30:00.', ABS(n)) AS TIMESTAMP)
        FROM (SELECT k, v, CAST(v AS INT) - 3000 AS n FROM big) numbered""";
    rowsWith(OUR_HOOKS, insert, hive.set("to", folder.resolve("ours")));
    assertThat(Spy.OPERATORS).contains("BatchSink");
    rowsWith(Spy.class.getName(), insert, hive.set("to", folder.resolve("stock")));
    assertThat(Spy.OPERATORS).contains("VectorFileSinkOperator").doesNotContain("BatchSink");
    assertThat(folder.resolve("ours/000000_0"))
        .isNotEmptyFile()
        .hasSameBinaryContentAs(folder.resolve("stock/000000_0"));
  }

  /** Notes the operators of each plan, as the hooks before it have left them. */
  public static final class Spy extends AbstractSemanticAnalyzerHook {
    static final Set<String> OPERATORS = ConcurrentHashMap.newKeySet();

    @Override
    public void postAnalyze(HiveSemanticAnalyzerHookContext query, List<Task<?>> tasks) {
      Utilities.getTezTasks(tasks).stream()
          .flatMap(task -> task.getWork().getAllWork().stream())
          .flatMap(vertex -> vertex.getAllOperators().stream())
          .forEach(operator -> OPERATORS.add(operator.getClass().getSimpleName()));
    }
  }
}

package io.hivejoin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.hivejoin.engine.batch.BatchHook;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;

/** Each query gives the same rows with our operators as with Hive's own. */
@ExtendWith(HiveExtension.class)
class BatchOperatorsTest {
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
    hive.table("stream", table("k|v", 6000, 1))
        .table("lookup", table("k|w", 3000, 2))
        .run(
            "CREATE TABLE big STORED AS ORC AS SELECT * FROM stream; CREATE TABLE small STORED AS ORC AS SELECT * FROM lookup");
  }

  @TestFactory
  Stream<DynamicTest> outerMapJoinGivesHivesRows(TestHive hive) {
    return Stream.of(
            "SELECT * FROM big LEFT JOIN small ON big.k = small.k",
            "SELECT v, w FROM (SELECT * FROM big WHERE v LIKE '%1') b LEFT JOIN lookup ON b.k = lookup.k",
            "SELECT v, w FROM big LEFT JOIN (SELECT * FROM small WHERE w = 'none') s ON big.k = s.k",
            "SELECT v, w FROM (SELECT IF(v = 'none', 'k0', 'k7') AS k, v FROM big) b LEFT JOIN small ON b.k = small.k",
            "SELECT v, w FROM big LEFT JOIN (SELECT * FROM small UNION ALL SELECT w, k FROM small) s ON big.k = s.k",
            "SELECT v, w FROM (SELECT * FROM big UNION ALL SELECT v, k FROM big) b LEFT JOIN small ON b.k = small.k",
            "SELECT v, a.w, b.w FROM big LEFT JOIN small a ON big.k = a.k LEFT JOIN small b ON big.v = b.w AND b.k <> 'k1'",
            "SELECT v, w FROM big LEFT JOIN small ON big.k = small.k WHERE v < '3' UNION ALL SELECT v, w FROM big JOIN small ON big.k = small.k")
        .map(query -> DynamicTest.dynamicTest(query, () -> assertSameRows(query, hive)));
  }

  private static void assertSameRows(String query, TestHive hive) {
    assertThat(hive.run("EXPLAIN VECTORIZATION DETAIL " + query).rows().toString())
        .contains("VectorMapJoinOuterStringOperator");
    Multiset<List<String>> ours = rowsWith(BatchHook.class.getName(), query, hive);
    Multiset<List<String>> stock = rowsWith("", query, hive);
    assertThat(ours.size()).isEqualTo(stock.size()).isPositive();
    assertThat(Multisets.difference(stock, ours).size()).isZero();
  }

  private static Multiset<List<String>> rowsWith(String hook, String query, TestHive hive) {
    return HashMultiset.create(
        hive.run("SET hive.semantic.analyzer.hook=" + hook + ";" + query).rows());
  }
}

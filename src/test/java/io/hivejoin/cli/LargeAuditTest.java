package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.hive.ql.hooks.ExecuteWithHookContext;
import org.apache.hadoop.hive.ql.hooks.HookContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The audit of a small table with a large one has several forms, and one set of figures. */
@Tag("slow")
class LargeAuditTest extends ShopTest {
  private static final String HIVE_3 = System.getProperty("hive3.url", "");
  // In Tez's local mode, the parallel tasks of a stock server share their operators.
  private static final String ONE_TASK =
      "--hiveconf hivejoin.split=false --hiveconf mapred.reduce.tasks=1 ";
  private static final String OPTIONS =
      "--table @shops.csv --table @sales.csv --table @products.csv --report @r.json "
          + (HIVE_3.isEmpty()
              ? "--hiveconf hive.exec.post.hooks=" + Recorder.class.getName()
              : ONE_TASK + "--url " + HIVE_3);
  private static final List<String> STATEMENTS = new CopyOnWriteArrayList<>();

  /** Notes what Hive runs. */
  public static final class Recorder implements ExecuteWithHookContext {
    @Override
    public void run(HookContext context) {
      STATEMENTS.add(context.getQueryPlan().getQueryString());
    }
  }

  // Shops 0 to 599 have 1,000 sales each, and shops 600 to 699 none. Products below 500 are known,
  // and product 0 is listed twice.
  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          1000 # ''               # 300600 # 600 100 599400; 300000 300000 600 # false # false
          4    # ''               # 750000 # 600 100 599400; 600000 0 150000   # true  # false
          1000 # WHERE s.id > 589 # 5010   # 10 100 9990; 5000 5000 10         # true  # true
          """)
  void figuresDoNotDependOnTheForm(
      int products,
      String condition,
      String count,
      String figures,
      boolean groups,
      boolean narrows) {
    write("shops.csv", "id\n" + lines(700, String::valueOf));
    write("sales.csv", "shop,product\n" + lines(600_000, n -> n % 600 + "," + n / 600 % products));
    write("products.csv", "id\n0\n" + lines(500, String::valueOf));
    STATEMENTS.clear();
    sql(
            "SELECT COUNT(*) FROM shops s JOIN sales ON shop = s.id JOIN products p ON product = p.id "
                + condition,
            OPTIONS.split(" ", -1))
        .hasRows(count)
        .says("the figures add up");
    assertThat(figures()).isEqualTo(figures);
    if (HIVE_3.isEmpty()) {
      assertThat(STATEMENTS)
          .filteredOn(statement -> statement.contains("hj_after_0"))
          .singleElement()
          .matches(audit -> audit.contains("AS hj_n_1") == groups)
          .matches(audit -> audit.contains("SEMI JOIN") == narrows);
    }
  }
}

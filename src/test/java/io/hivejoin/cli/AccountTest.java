package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccountTest extends ShopTest {
  private static final String TABLES =
      """
      CREATE TEMPORARY EXTERNAL TABLE sales (id INT, shop INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '<here>/sales';
      CREATE TEMPORARY EXTERNAL TABLE shops (shop INT, name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '<here>/shops';
      """;
  private static final String SALES =
      "SELECT /*+ MAPJOIN(shops) */ id, name FROM sales JOIN shops ON sales.shop = shops.shop";
  private static final String SOLD = "1|Oslo; 2|Oslo; 3|Rome; 3|Roma";
  private static final String NIGHTS =
      """
      CREATE TEMPORARY TABLE nights (id INT, shop INT) PARTITIONED BY (dt STRING) STORED AS ORC;
      INSERT INTO nights PARTITION (dt = 'mon') VALUES (1, 1), (2, 907);
      INSERT INTO nights PARTITION (dt = 'tue') VALUES (3, 1);
      """;

  /** Runs a script that knows nothing of hivejoin. */
  private Outcome script(String statements, String... options) {
    write("sales/s.csv", "1,1\n2,1\n3,2\n4,907\n");
    write("shops/s.csv", "1,Oslo\n2,Rome\n2,Roma\n");
    return sql(
        TABLES + statements,
        ObjectArrays.concat(
            options, new String[] {"--report", "@r.json", "--force"}, String.class));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
      SELECT id, boss FROM orders o JOIN customers c ON o.customer = c.customer JOIN regions r ON c.region = r.region # 1|Wu; 1|Li; 2|Wu; 2|Li # 3 2 0; 2 1 2
      SELECT id, boss FROM customers c JOIN orders o ON c.customer = o.customer LEFT JOIN regions r ON c.region = r.region # 1|Wu; 1|Li; 2|Wu; 2|Li; 3| # 2 1 1; 2 1 2
      SELECT id FROM orders o JOIN customers c ON o.customer = c.customer WHERE o.day <= DATE'2024-03-02' # 1; 2; 3 # 3 0 0
      SELECT id FROM orders o JOIN customers c ON o.customer = c.customer WHERE c.region > 'p' # 3 # 3 2 0
      WITH n AS (SELECT region FROM orders JOIN customers USING (customer)) SELECT region, COUNT(*) FROM n GROUP BY region # north|2; south|1 # 3 2 0
      SELECT id, full_name FROM orders o FULL JOIN customers c ON o.customer = c.customer # 1|Ann; 2|Ann; 3|Bob; 4|; 5|; |Cy # 3 2 0
      SELECT COUNT(*) FROM orders o, regions r, customers c WHERE o.customer = c.customer AND c.region = r.region # 4 # 3 2 0; 2 1 2
            SELECT SUM(total) FROM orders o, customers c WHERE (o.customer = c.customer AND id = 1) OR (o.customer = c.customer AND region > 'p') # 12.75 # 3 2 0
      SELECT SUM(total) FROM orders o JOIN customers c ON o.customer = c.customer JOIN regions r ON c.region = r.region WHERE boss = 'Li' # 129.50 # 3 2 0; 2 1 2
      SELECT COUNT(*) FROM customers c LEFT SEMI JOIN orders o ON o.customer = c.customer AND o.id + c.customer > 7 # 2 # 2 1 0
      """)
  void eachJoinIsCounted(String query, String rows, String figures) {
    assertThat(shop(query, "--report", "@r.json").hasRows(rows).says("the figures add up").err())
        .doesNotContain("warning");
    assertThat(figures()).isEqualTo(figures);
  }

  @Test
  void secondJoinOverQueriesCountsItsRepeatedKeysInThePrintedScriptToo() {
    String chain =
        "WITH s AS (SELECT * FROM sales) SELECT COUNT(*) FROM s JOIN sales t USING (id) JOIN shops ON s.shop = shops.shop";
    script(chain).hasRows("4");
    assertThat(figures()).isEqualTo("4 0 0; 3 1 1");
    String printed = script(chain, "--print-sql").succeeds().out();
    assertThat(
            sql(printed + "SELECT outcome, key, n FROM hj_account_shops", "--no-account")
                .succeeds()
                .out())
        .contains("extra\t2\t1");
  }

  @Test
  void sumIsWarnedOfOnlyIfItCountsRowsTwice() {
    shop("SELECT SUM(total)" + STAR)
        .hasRows("259.00")
        .says("warning", "SUM(total) counted rows of orders");
    shop("SELECT AVG(c.customer) FROM orders JOIN customers c USING (customer)")
        .succeeds()
        .says("counted rows of customers");
    assertThat(
            shop("SELECT SUM(total) FROM customers c JOIN orders o ON c.customer = o.customer; SELECT SUM(total)"
                    + STAR
                    + " WHERE boss = 'Wu';"
                    + "SELECT SUM(total * c.customer) FROM orders JOIN customers c USING (customer)")
                .succeeds()
                .err())
        .doesNotContain("warning");
  }

  @Test
  void whereIsWarnedOfOnlyIfItUndoesALeftJoin() {
    String left = "SELECT id FROM orders o LEFT JOIN customers c ON o.customer = c.customer WHERE ";
    shop(left + "c.region <> 'south'")
        .hasRows("1; 2")
        .says("WHERE c.region <> 'south' dropped 2 rows that LEFT JOIN customers had kept");
    assertThat(shop(left + "c.region IS NULL").hasRows("4; 5").err()).doesNotContain("warning");
  }

  @Test
  void joinThatCannotBeFollowedIsListedAndFailsStrict() {
    String unequal = "SELECT COUNT(*) FROM orders o JOIN customers c ON o.customer > c.customer";
    shop(unequal).hasRows("7").says("not accounted: it has no equal keys");
    shop(unequal, "--strict").fails(1, "not accounted");
    shop("SELECT COUNT(*) FROM (SELECT * FROM orders WHERE RAND() < 2) o JOIN customers USING (customer)")
        .hasRows("3")
        .says("not accounted", "RAND()");
    shop("CREATE VIEW star AS SELECT id" + STAR + "; SELECT COUNT(*) FROM star; DROP VIEW star")
        .hasRows("4")
        .says("inside a view");
  }

  @Test
  void noAccountTurnsItOff() {
    assertThat(shop("SELECT id" + STAR, "--no-account").hasRows("1; 1; 2; 2").err())
        .doesNotContain("matched");
  }

  @Test
  void droppedRowsReachNoExpressionOfTheUsers() {
    script(
            "SET hive.cbo.enable=false; SELECT hj_refuse(IF(name IS NULL, 'reached', NULL)) FROM sales JOIN shops ON sales.shop = shops.shop")
        .hasRows("true; true; true; true");
  }

  @Test
  void existingScriptIsAccountedHintedAndVerified() {
    script(SALES, "--verify").hasRows(SOLD).says("907", "shops was held in memory", "verified");
    assertThat(figures()).isEqualTo("3 1 1");
    assertThat(read("r.json")).contains("q.hql:3");
    script("CREATE TEMPORARY TABLE sold STORED AS ORC AS " + SALES + ";\nSELECT * FROM sold")
        .hasRows(SOLD);
    assertThat(figures()).isEqualTo("3 1 1");
  }

  @Test
  void hintBelongsToItsOwnBlock() {
    script(
            "SELECT /*+ MAPJOIN(t) */ u.id FROM (SELECT /*+ MAPJOIN(t) */ id FROM sales t JOIN shops s USING (shop)) u JOIN shops v ON u.id = v.shop")
        .succeeds()
        .says(
            "sales was held in memory",
            "t was not held in memory: it names no table of its own query block");
  }

  @Test
  void onlyThePartitionsOfTheStatementAreRead() {
    script(
            NIGHTS
                + "SELECT name, id FROM shops JOIN nights ON shops.shop = nights.shop WHERE dt = 'tue';\n"
                + "SELECT * FROM (SELECT name, id, dt FROM nights JOIN shops USING (shop)) all_nights WHERE dt = 'tue'")
        .succeeds();
    assertThat(figures()).isEqualTo("1 2 0; 1 0 0");
  }

  @Test
  void checksComeBeforeTheWrite() {
    script("-- @check shops matched 75%\n" + SALES).hasRows(SOLD).says("shops matched 3 of 4 rows");
    script("-- @check shops matched 75.1%\n" + SALES).fails(1, "less than 75.1%", "907");
    // Any file that it wrote would fail the test.
    script(
            "-- @check shops unique\nINSERT OVERWRITE DIRECTORY '<here>/out' " + SALES,
            "--no-account")
        .fails(1, "q.hql:4: shops is not unique");
    script("-- @check shop unique\n" + SALES).fails(2, "here shops");
    script("-- @check shops uniq\n" + SALES).fails(2, "q.hql:3", "write @check");
  }

  @Test
  void runawayJoinIsRefusedWithItsRowsAndKeys() {
    write("l.csv", "k,n\n" + lines(1_000_000, n -> "x," + n));
    run("join @l.csv @l.csv --on k -o @out.csv").fails(4, "1,000,000,000,000 rows", "x (");
  }

  @Test
  void htmlReportDrawsEachStatement() {
    shop(
            "SELECT id" + STAR + ";\nSELECT 1 FROM orders o JOIN regions r ON o.day > r.boss",
            "--report",
            "@r.html")
        .succeeds();
    assertThat(read("r.html"))
        .contains("-e:1", "-e:2", "2 added by repeated keys", "it has no equal keys");
  }
}

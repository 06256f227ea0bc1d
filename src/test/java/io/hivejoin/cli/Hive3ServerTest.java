package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.job.Samples;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hive.beeline.BeeLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The commands on the servers that {@code .ci/hive3} starts. */
@EnabledIfSystemProperty(named = "hive3.url", matches = ".+")
class Hive3ServerTest extends ChildProcessTest {
  private static final String WITH_JAR = System.getProperty("hive3.url");
  private static final String WITHOUT_JAR = System.getProperty("hive3.bare.url");
  private static final String ORDERS = "docs/examples/orders.csv docs/examples/customers.csv";

  private Outcome onHive3(String line, String... whole) {
    return run(line.replaceFirst(" ", " --url " + WITH_JAR + " "), whole);
  }

  private static String inputsOf(String job, String form) {
    return Samples.inputs(job).entrySet().stream()
        .map(input -> form.formatted(input.getKey(), input.getValue()))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @MethodSource("io.hivejoin.job.Samples#names")
  void jobGivesItsRowsAndHoldsItsLookups(String job) {
    Outcome outcome = onHive3(job + inputsOf(job, " --%s %s")).succeeds();
    assertThat(outcome.out().lines())
        .containsExactlyInAnyOrderElementsOf(Samples.expected(job).lines().toList());
    outcome.says("held in memory", "the figures add up");
    assertThat(outcome.err()).doesNotContain("not accounted", "not held");
  }

  @Test
  void joinIsVerifiedAndSortedOnAServerThatGetsTheJar() {
    Outcome outcome =
        run("join " + ORDERS + " --on customer --how full --verify --sort --url " + WITHOUT_JAR)
            .succeeds()
            .says("2 matched, 2 unmatched", "verified");
    assertThat(outcome.rows())
        .containsExactly("1|7|9.50|Ann", "2|7|120|Ann", "3|08|3|", "4|5|14|", "|8||张三");
  }

  @Test
  void diffGoesIntoATableWhoseJoinReplacesAnother() {
    String prices = "docs/examples/prices-may.csv docs/examples/prices-june.csv";
    onHive3("sql -e", "CREATE TABLE signs STORED AS ORC AS SELECT 1 AS old").succeeds();
    onHive3("diff " + prices + " --on sku --into changes").succeeds();
    write("kinds.csv", "change,sign\nadded,+\nremoved,-\n");
    onHive3("join table:changes @kinds.csv --on change --into signs --force").succeeds();
    onHive3("sql -e", "SELECT sku, sign FROM signs").hasRows("A5|+; A3|-");
  }

  @Test
  void ancestorsAreAsExpectedAndADifferenceIsFound() {
    String call = "ancestors --family data/ancestors/family --expect data/ancestors/expected.tsv";
    onHive3(call).succeeds();
    assertThat(onHive3(call + " --generations 1").says("lucy").status()).isEqualTo(1);
  }

  @Test
  void plainQueryOverTypedFilesGetsItsAccount() throws IOException {
    write("sales.csv.gz", gzip("shop,day,total\n1,2024-03-01,9.50\n2,2024-03-02,1\n7,,2.25\n"));
    write("shops.csv", "shop,city\n1,Oslo\n1,Rome\n2,Oslo\n");
    onHive3(
            "sql --table sales=@sales.csv.gz --table @shops.csv -e",
            "SELECT city, SUM(total), MAX(day) FROM sales"
                + " JOIN (SELECT DISTINCT shop, city FROM shops) s USING (shop) GROUP BY city")
        .hasRows("Oslo|10.50|2024-03-02; Rome|9.50|2024-03-01")
        .says("2 matched, 1 unmatched", "added 1 row", "unmatched keys: 7");
  }

  /** Unguarded, the first row of the next key decides whether a row has a partner. */
  @Test
  void fullJoinWithAConditionOnOneSideGivesItsRows() {
    write("l.csv", "k,v\n1,a\n2,b\n3,c\n");
    write("r.csv", "k,w\n1,no\n2,no\n2,yes\n3,yes\n");
    onHive3(
            "sql --table @l.csv --table @r.csv -e",
            "SELECT v, w FROM l FULL JOIN r ON l.k = r.k AND (w = 'yes')")
        .hasRows("a|; |no; |no; b|yes; c|yes")
        .says("2 matched, 1 unmatched");
  }

  @Test
  void recordsAndFunctionsAreVectorized() {
    write("days/f.txt", "ann,2024-03-01\nann,2024-03-02\n");
    String query =
        "SELECT hj_field(record, layout, 1), hj_date(hj_field(record, layout, 2)), hj_again(copies) FROM t";
    String script =
        "CREATE TEMPORARY EXTERNAL TABLE t ${hivevar:hj_records} LOCATION '%s';"
            + " SET hive.explain.user=false; EXPLAIN VECTORIZATION %s; %2$s";
    assertThat(onHive3("sql -e", script.formatted(folder.resolve("days"), query)).succeeds().out())
        .contains("vectorized: true", "ann\t2024-03-01\tfalse\nann\t2024-03-02\ttrue");
  }

  @Test
  void badRecordIsReportedWithItsLine() {
    write("family.txt", "a,b\nb,c\nd\n");
    onHive3("grandparents --family @family.txt").fails(3, "family.txt:3");
  }

  @Test
  void driverAccountsAndEachTableKeepsItsPropertiesOnBothEngines() throws SQLException {
    write("a/f.txt", "1~x,y\n2~z,z\n");
    write("b/f.txt", "n~m,id\np~q,1\n");
    String declare = "CREATE TEMPORARY EXTERNAL TABLE %s ${hivevar:hj_text} LOCATION '%s' %s";
    try (Connection connection =
            DriverManager.getConnection(WITH_JAR.replace("jdbc:", "jdbc:hivejoin:"));
        Statement hive = connection.createStatement()) {
      hive.execute(
          declare.formatted(
              "a (id INT, v STRING)",
              folder.resolve("a"),
              "TBLPROPERTIES ('hivejoin.separator' = '~', 'hivejoin.header' = 'false')"));
      hive.execute(declare.formatted("b (id INT, `n~m` STRING)", folder.resolve("b"), ""));
      for (String engine : List.of("tez", "mr")) {
        hive.execute("SET hive.execution.engine=" + engine);
        try (ResultSet rows = hive.executeQuery("SELECT v, `n~m` FROM a JOIN b ON a.id = b.id")) {
          assertThat(rows.next()).isTrue();
          assertThat(rows.getString(1) + " " + rows.getString(2)).isEqualTo("x,y p~q");
          assertThat(rows.next()).isFalse();
        }
        assertThat(hive.unwrap(Account.class).steps().get(0).unmatched()).isEqualTo(1);
      }
    }
  }

  @Test
  void ourBeelineTakesALoginAndAScriptFromAPipe() throws Exception {
    String typed = "!connect " + WITH_JAR + "\nann\nit's\nSET hivevar:u=a--b;\nSET hivevar:u;\n";
    assertThat(finish(start("beeline --silent=true -u", WITH_JAR), typed).succeeds().out())
        .contains("hivevar:u=a--b");
  }

  @Test
  void plainBeelineRunsAJobAfterTheInitScript() throws Exception {
    Path scripts = Path.of("hql").toAbsolutePath();
    String line =
        "-u %s --silent=true --outputformat=tsv2 -i %s/init-hive3.hql -f %2$s/teachers.hql"
                .formatted(WITH_JAR, scripts)
            + inputsOf("teachers", " --hivevar %s=%s");
    assertThat(finish(child(BeeLine.class, words(line)).start(), "").succeeds().out().lines())
        .containsAll(Samples.expected("teachers").lines().toList());
  }
}

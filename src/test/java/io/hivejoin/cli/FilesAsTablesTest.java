package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilesAsTablesTest extends ShopTest {
  private Outcome one(String content, String query, String... options) {
    write("in.csv", content);
    return run(
        "sql --table t=@in.csv",
        ObjectArrays.concat(options, new String[] {"-e", query}, String.class));
  }

  @Test
  void starJoinHasNamedColumnsAndShowsTheirTypes() {
    shop("SELECT boss, full_name, MAX(total) AS most" + STAR + " GROUP BY boss, full_name")
        .hasHeader("boss|full_name|most")
        .hasRows("Wu|Ann|120.00; Li|Ann|120.00")
        .says("day DATE");
    shop("SELECT SUM(total), MAX(total), DATEDIFF(MAX(day), MIN(day)) FROM orders")
        .hasRows("143.75|120.00|2");
  }

  @Test
  void typesLoseNothing() {
    one("zip,id\n01234,9007199254740993\n99,12345678901234567890\n", "SELECT * FROM t")
        .hasRows("01234|9007199254740993; 99|12345678901234567890");
    one(
            "n;country;price\n1;NA;9,50\nNA;DE;0,25\n5;FR;\n",
            "SELECT SUM(n), COUNT(n), COUNT(country), SUM(price) FROM t")
        .hasRows("6|2|3|9.75");
    one("id,n\n" + lines(5000, id -> id + ",1") + "5000,0.5\n", "SELECT SUM(n) FROM t")
        .hasRows("5000.5");
    one("id,n\n1,007\n2,3\n", "SELECT SUM(n) FROM t", "--type", "t.n=INT").hasRows("10");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT SUM(price) FROM t",
        "SELECT MAX(price) FROM t",
        "SELECT item FROM t WHERE price > 5",
        "SELECT item, price AS p FROM t ORDER BY p",
        "WITH u AS (SELECT COALESCE(price, 0) AS cost FROM t) SELECT cost * 2 FROM u"
      })
  void wordAmongNumbersIsNeverDropped(String query) {
    one("item,price\na,9\nb,ten\nc,3\n", query).fails(3, "in.csv:3", "price", "ten");
  }

  @Test
  void numbersAreNotTakenForDates() {
    one("day,n\n45385,2\n", "SELECT n FROM t WHERE day >= '2024-04-01'")
        .fails(3, "t.day holds numbers");
    one(
            "day,n\n45385,2\n",
            "SELECT DATE_ADD('1899-12-30', CAST(day AS INT)), DATE_ADD('2024-01-01', CAST(n AS INT)) FROM t")
        .hasRows("2024-04-03|2024-01-03");
  }

  @Test
  void totalsRowIsNeverSummedUnasked() {
    String text = "id,item,price\n1,a,1200.50\n2,b,63.25\nTotal,,1263.75\n";
    String query = "SELECT SUM(price), SUM(id) FROM t";
    one(text, query).fails(3, "in.csv:4", "--totals skip");
    one(text, query, "--totals", "skip").hasRows("1263.75|3").says("totals row", "in.csv:4");
  }

  @Test
  void doubtfulColumnMayBeShownOrCast() {
    one("item,price\na,9\nb,ten\n", "SELECT price, CAST(price AS INT) + 1 FROM t")
        .hasRows("9|10; ten|");
  }

  /** Each file holds 1,200.50 on 3 April and 30 on 5 March. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "1200.50,2024-04-03\n30,2024-03-05", "\"1,200.50\",2024/4/3\n30,2024/3/5",
            "\"1.200,50\",3 Apr 2024\n30,5 Mar 2024",
        "1 200.50,03/04/2024\n30,05/03/2024", "1.2005e3,03.04.2024\n3E1,05.03.2024",
            "$1200.50,\"April 3, 2024\"\n$30,\"March 5, 2024\"",
        "\"1200,50 €\",2024年4月3日\n30 €,2024年3月5日", "+1200.50,2024-04-03 08:00\n30,2024-03-05 00:00",
            "1'200.50,3-Apr-24\n30,5-Mar-24",
        "1200.5,20240403\n30.00,20240305"
      })
  void anySpellingGivesTheAnswerOrItsCause(String records) {
    Map.of(
            "SELECT SUM(n) = 1230.5 AND MAX(n) = 1200.5 FROM t",
            "n is text",
            "SELECT COUNT(*) = 1 FROM t WHERE day >= '2024-04-01'",
            "day ")
        .forEach(
            (query, cause) -> {
              Outcome outcome = one("n,day\n" + records + "\n", query);
              if (outcome.status() == 0) {
                outcome.hasRows("true");
              } else {
                outcome.fails(3, cause, "--");
              }
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM a JOIN b ON a.k = b.k",
        "SELECT n FROM a JOIN b USING (k)",
        "SELECT n FROM a WHERE k IN (SELECT k FROM b)"
      })
  void keysCompareExactly(String query) {
    write("a.csv", "k,n\n08,1\n7,2\n9007199254740993,3\n");
    write("b.csv", "k,name\n8,Bob\n7,Ann\n9007199254740992,Cy\n");
    run("sql --table @a.csv --table @b.csv -e", query + " UNION ALL SELECT 0 WHERE FALSE")
        .hasRows("2");
  }

  @Test
  void errorPointsAtItsPlace() {
    shop("SELECT id,\n  totl FROM orders")
        .fails(
            4,
            "-e:2: there is no column totl",
            "totl FROM orders\n  ^",
            "orders has id, customer, total, day");
    shop("SELECT id FROM orders WHER x y").fails(4, "WHER x y\n" + " ".repeat(29) + "^");
  }

  @Test
  void declaredTableTakesColumnsByNameFromOneFile() {
    write("p.csv", "ID,Born,Name,Note\n1,2001/4/3,\"Li, Ann\",x\n");
    write("bad.csv", "id,name\n1,Ann\n2x,Bob\n");
    sql("CREATE TEMPORARY EXTERNAL TABLE t (name STRING, id INT, born DATE) ${hivevar:hj_text} LOCATION '<here>/p.csv'; SELECT id + 1, name, born FROM t")
        .hasRows("2|Li, Ann|2001-04-03");
    sql("CREATE TEMPORARY EXTERNAL TABLE t (id INT, name STRING) ${hivevar:hj_text} LOCATION '<here>/bad.csv'; SELECT SUM(id) FROM t")
        .fails(3, "bad.csv:3", "2x");
  }

  @Test
  void viewReadsATableAndLaterRunsFindNeither() {
    for (int run = 0; run < 2; run++) {
      shop("CREATE VIEW dear AS SELECT id FROM orders WHERE total > 100; SELECT * FROM dear; DROP VIEW dear")
          .hasRows("2");
    }
  }

  @Test
  void scriptsAreSourcedAndRelativePathsAreTheCallers() {
    write("set.hql", "SET hivevar:a=1;\n");
    sql(
            """
        source <here>/set.hql;
        CREATE TEMPORARY EXTERNAL TABLE t (line STRING) LOCATION 'data/teachers/teacher';
        SELECT ${hivevar:a} + ${hiveconf:b}, '$\\{a}', COUNT(*) FROM t""",
            "--hiveconf",
            "b=2")
        .hasRows("3|${a}|4");
    sql("source <here>/q.hql").fails(2, "without end");
  }

  @Test
  void printedScriptShowsTypesAndOptionsAndRunsAlone() {
    write("in/a.txt", "k~n\n1~2\n");
    String printed =
        run(
                "sql --table @in --separator ~ --print-sql -e",
                "SELECT x.n FROM `in` x JOIN `in` y USING (k)")
            .succeeds()
            .out();
    assertThat(printed)
        .contains("`n` BIGINT", "'hivejoin.separator' = '~'", "INSERT INTO `hj_account_y`");
    sql(printed, "--no-account").hasRows("2");
  }
}

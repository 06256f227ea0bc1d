package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each call also asserts that no file of the test's folder has changed. */
class NothingIsLostTest extends CommandLineTest {
  private static final String RECORDS =
      "CREATE TEMPORARY EXTERNAL TABLE r ${hivevar:hj_records} LOCATION '<here>/in';\n";
  private static final String LATE_BREAK =
      lines(600_000, id -> id + ",some text") + "7,\"two\nlines\"\n";

  @Test
  void tableThatIsNotExternalKeepsItsFolderThroughARetry() {
    write("in/p.csv", LATE_BREAK);
    sql(RECORDS.replace("EXTERNAL ", "") + "SELECT COUNT(record) FROM r").hasRows("600001");
  }

  @Test
  void renamedTableKeepsItsFolder() {
    write("in/p.csv", "7\n");
    sql("CREATE TABLE a (n INT) LOCATION '<here>/in'; ALTER TABLE a RENAME TO b; SELECT n FROM b")
        .hasRows("7");
  }

  @Test
  void eachWriteRunsOnce() {
    write("in/p.csv", LATE_BREAK);
    sql(
            "CREATE TEMPORARY TABLE log (n BIGINT);\nINSERT INTO log VALUES (1);\n"
                + RECORDS
                + "INSERT INTO log SELECT COUNT(record) FROM r;\nSELECT n FROM log",
            "--verify")
        .hasRows("1; 600001")
        .says("verified");
  }

  @Test
  void loadedFileIsCopiedIntoATableThatDies() {
    write("p.csv", "1,Ann\n");
    sql("""
        CREATE TABLE loaded (id INT, name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
        CREATE TEMPORARY TABLE brief (id INT, name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
        LOAD DATA INPATH '<here>/p.csv' INTO TABLE loaded;
        LOAD DATA INPATH 'file://<here>/p.csv' OVERWRITE INTO TABLE brief;
        SELECT * FROM loaded UNION ALL SELECT * FROM brief;
        DROP TABLE loaded""")
        .hasRows("1|Ann; 1|Ann");
  }

  @Test
  void noOutputReachesWhatIsRead() {
    write("in/p.csv", "id,name\n1,Ann\n");
    write("p.csv", "id,name\n1,Ann\n");
    sql(RECORDS + "SELECT COUNT(record) FROM r", "-o", "@in/p.csv", "--force").fails(2, "in");
    sql(
            "CREATE TEMPORARY EXTERNAL TABLE t (line STRING) LOCATION '<here>/in'; SELECT * FROM t",
            "--report",
            "@in/r.json")
        .fails(2, "r.json");
    run("join @in @p.csv --on id -o @in/out.csv").fails(2, "out.csv");
  }

  @Test
  void badRecordStopsAWriteAndEarlierEffectsAreNamed(@TempDir Path out) {
    write("in/p.csv", "1,Ann\n2,Bob\n3,Cy,oops\n");
    String script =
        "INSERT OVERWRITE DIRECTORY '%1$s/first' SELECT 1;\n%2$sCREATE TEMPORARY TABLE between_them AS SELECT record FROM r;\nINSERT OVERWRITE DIRECTORY '%1$s/second' SELECT * FROM between_them"
            .formatted(out, RECORDS);
    Outcome failed =
        sql(script).fails(3, "p.csv:3", "already taken effect", "q.hql:1: INSERT OVERWRITE");
    assertThat(failed.err()).doesNotContain("q.hql:3");
    assertThat(out.resolve("second")).doesNotExist();
    sql(script, "--rejects", "@bad.tsv").succeeds();
    assertThat(out.resolve("second/000000_0")).hasContent("1,Ann\n2,Bob");
  }

  @Test
  void tableSeesWhatAnEarlierStatementWroteToItsFolder(@TempDir Path out) {
    sql("""
        CREATE TEMPORARY EXTERNAL TABLE n (v INT) ${hivevar:hj_text} LOCATION '%1$s/n';
        INSERT OVERWRITE DIRECTORY '%1$s/n' SELECT 1;
        INSERT OVERWRITE DIRECTORY '%1$s/n' SELECT v + 10 FROM n;
        SELECT v FROM n"""
            .formatted(out))
        .hasRows("11");
  }

  @Test
  void valuesPrintAsHiveHasThem() {
    sql("""
        SELECT CAST('2024-03-10 02:30:00' AS TIMESTAMP), DATE '1582-10-10', CAST(0 AS DECIMAL(18, 8)),
          CAST('0.00000012' AS DECIMAL(18, 8)), ARRAY(1, 2), NULL AS a, 1.5D AS a, TRUE""")
        .hasRows("2024-03-10 02:30:00|1582-10-10|0.00000000|0.00000012|[1,2]||1.5|true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(SELECT 2 AS n) UNION (SELECT 1) ORDER BY n DESC LIMIT 1",
        "WITH t AS (SELECT 2 AS n) FROM t SELECT n",
        "FROM (SELECT 2 AS n) t SELECT n UNION ALL FROM (SELECT 3 AS n) t SELECT n WHERE n < 0",
        "VALUES (2)"
      })
  void anyFormOfQueryGivesItsRows(String query) {
    sql(query).hasRows("2");
  }
}

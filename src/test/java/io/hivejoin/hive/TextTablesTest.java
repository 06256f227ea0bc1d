package io.hivejoin.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.generated.PlainHive;
import io.hivejoin.hive.scan.FilePiece;
import io.hivejoin.hive.scan.Manifest;
import io.hivejoin.hive.scan.Receipts;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.hive.scan.TableDeclaration;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Oddity;
import io.hivejoin.text.ReadOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(HiveExtension.class)
class TextTablesTest {
  @TempDir Path folder;

  private void write(String name, String text) throws IOException {
    FileUtils.write(folder.resolve(name).toFile(), text, UTF_8);
  }

  private String declare(String table, String columns, String more) {
    return "CREATE TEMPORARY EXTERNAL TABLE %s (%s) ${hivevar:hj_text} LOCATION '%s' %s;"
        .formatted(table, columns, folder.resolve(table), more);
  }

  @Test
  void columnsGoByNameAndAreVectorized(TestHive hive) throws IOException {
    write("t/a.csv", "ID,Born,Name,Note\n1,2001/4/3,\"Li, Ann\",x\n");
    write("t/b.txt", "Bob\t2\tNA\n");
    hive.run(
            declare("t", "name STRING, id INT, born DATE", "")
                + "SELECT id + 1 AS n, name, born FROM t")
        .assertRows("n|name|born\n2|Li, Ann|2001-04-03\n3|Bob|")
        .assertVectorized();
  }

  @Test
  void badValueFailsEvenAQueryThatDoesNotUseIt(TestHive hive) throws IOException {
    write("t/p.csv", "id,name\n1,Ann\n2x,Bob\n");
    assertThatThrownBy(
            () -> hive.run(declare("t", "id INT, name STRING", "") + "SELECT name FROM t"))
        .hasMessageContainingAll("p.csv:3", "'2x' does not fit id INT", "'hivejoin.null'");
  }

  @Test
  void wrongDeclarationIsRefusedAtOnce(TestHive hive) {
    Map.of(
            declare("t", "id INT", "TBLPROPERTIES ('hivejoin.seperator' = ';')"),
                "no table property 'hivejoin.seperator'",
            declare("t", "id INT", "TBLPROPERTIES ('hivejoin.header' = 'yes')"), "true or false",
            declare("t", "id INT", "TBLPROPERTIES ('hivejoin.columns' = 'di|key')"),
                "not a column of the table",
            declare("t", "id INT", "TBLPROPERTIES ('skip.header.line.count' = '1')"),
                "hivejoin.header",
            declare("t", "id ARRAY<INT>", ""), "not a type that a column of a text file can have")
        .forEach(
            (hql, phrase) -> assertThatThrownBy(() -> hive.run(hql)).hasMessageContaining(phrase));
  }

  @Test
  void partitionsAreReadByTheTablesColumnsOfToday(TestHive hive) throws IOException {
    write("t/year=2023/a.csv", "n,note\n1,old\n");
    write("t/year=2024/b.csv", "note;n\nnew;5000000000\n");
    hive.run(
        """
        CREATE EXTERNAL TABLE t (n INT) PARTITIONED BY (year INT) ${hivevar:hj_text} LOCATION '%s';
        ALTER TABLE t ADD PARTITION (year = 2023) PARTITION (year = 2024);
        ALTER TABLE t CHANGE n n BIGINT;
        ALTER TABLE t ADD COLUMNS (note STRING COMMENT 'remark')"""
            .formatted(folder.resolve("t")));
    assertThat(hive.run("DESCRIBE t").rows().get(1)).containsExactly("note", "string", "remark");
    for (String setting :
        List.of(
            "hive.vectorized.execution.enabled=true",
            "hive.vectorized.execution.enabled=false",
            "hive.fetch.task.conversion=more")) {
      hive.run("SET " + setting + "; SELECT * FROM t")
          .assertRows("n|note|year\n1|old|2023\n5000000000|new|2024");
    }
  }

  @Test
  void manifestLeavesReceiptsForEitherKindOfTable(TestHive hive) throws IOException {
    write("in/a.csv", "id,name\n1,Ann\nid,name\n2x,Bob\n3,Cy\n");
    Configuration conf = new Configuration();
    SourceFile file = SourceFile.list(inHadoop("in"), "in", conf).get(0);
    Layout layout =
        file.examine(
                new TableDeclaration(Map.of(), Map.of("id", "INT")).finder("t", ReadOptions.NONE),
                conf)
            .layout();
    List<FilePiece> files = List.of(FilePiece.whole(0, file, layout));
    new Manifest(files, Manifest.BadRecords.NOTE_SOME).writeInto(inHadoop("noting"), conf);

    hive.run(declare("noting", "id INT", "") + "SELECT id FROM noting").assertRows("id\n1\n3");
    Receipts receipts = Receipts.in(inHadoop("noting"), conf);
    assertThat(
            List.of(
                receipts.records(),
                receipts.bad(),
                receipts.oddities().count(Oddity.REPEATED_HEADER)))
        .containsExactly(3L, 1L, 1L);
    hive.set("folder", folder.resolve("noting"))
        .run(
            "CREATE TEMPORARY EXTERNAL TABLE raw ${hivevar:hj_records} LOCATION '${folder}'; SELECT record FROM raw")
        .assertRows("record\n\"1,Ann\"\n\"3,Cy\"");
  }

  private org.apache.hadoop.fs.Path inHadoop(String name) {
    return new org.apache.hadoop.fs.Path(folder.resolve(name).toUri());
  }

  @Test
  void eachTableKeepsItsOwnPropertiesOnMapReduce(TestHive hive) throws IOException {
    write("a/f.txt", "1~x,y\n2~z,z\n");
    write("b/f.txt", "n~m,id\np~q,1\n");
    hive.run(
        declare(
                "a",
                "id INT, v STRING",
                "TBLPROPERTIES ('hivejoin.separator' = '~', 'hivejoin.header' = 'false')")
            + declare("b", "id INT, `n~m` STRING", "")
            + "SET hive.execution.engine=mr");
    for (String mapJoin : List.of("false", "true")) {
      hive.run(
              "SET hive.auto.convert.join="
                  + mapJoin
                  + "; SELECT v, `n~m` AS w FROM a JOIN b ON a.id = b.id")
          .assertRows("v|w\nx,y|p~q");
    }
  }

  /** Hive hands over single files there, and a task reads two tables. */
  @Test
  void eachTableKeepsItsOwnPropertiesInAJoinOfBuckets() throws IOException {
    write("a/000000_0", "1~x,y\n2~z,z\n");
    write("b/000000_0", "1,p~q\n");
    String table =
        "CREATE TEMPORARY EXTERNAL TABLE %s (id STRING, v STRING)"
            + " CLUSTERED BY (id) SORTED BY (id) INTO 1 BUCKETS ${hivevar:hj_text} LOCATION '%s'"
            + " TBLPROPERTIES ('hivejoin.header' = 'false'%s)";
    String join = "SELECT a.v, b.v FROM a JOIN b ON a.id = b.id";
    try (PlainHive hive = new PlainHive()) {
      hive.execute(
          table.formatted("a", folder.resolve("a"), ", 'hivejoin.separator' = '~'"),
          table.formatted("b", folder.resolve("b"), ""),
          "SET hive.execution.engine=mr",
          "SET hive.auto.convert.join=false",
          "SET hive.optimize.bucketmapjoin=true",
          "SET hive.optimize.bucketmapjoin.sortedmerge=true");
      assertThat(hive.rows("EXPLAIN " + join).toString()).contains("Sorted Merge Bucket Map Join");
      assertThat(hive.lines(join)).containsExactly("x,y|p~q");
    }
  }

  @Test
  void functionsFollowTheSameRulesOnACopyOfARecord(TestHive hive) throws IOException {
    write(
        "t/city=Oslo/a.txt",
        "+----+------+\n| id | name |\n+----+------+\n| 1  | Ann  |\n| NA | NULL |\n+----+------+\n");
    hive.set("folder", folder.resolve("t"))
        .run(
            """
        CREATE TEMPORARY EXTERNAL TABLE t ${hivevar:hj_records} LOCATION '${folder}'
        TBLPROPERTIES ('hivejoin.columns' = 'id, name, city', 'hivejoin.keys' = 'id');
        CREATE TEMPORARY TABLE copy AS SELECT record, layout FROM t;
        SELECT hj_field(record, layout, 1) AS id, hj_field(record, layout, 2) AS name, hj_field(record, layout, 3) AS city
        FROM copy""")
        .assertRows("id|name|city\n1|Ann|Oslo\n||Oslo");
  }

  @Test
  void offsetIsHeededByTheTypeThatHasAZone(TestHive hive) throws IOException {
    write("t/a.csv", "moment\n2024-03-01T09:30:00+02:00\n2024-03-01 09:30:00\n");
    hive.run(
            "SET hive.local.time.zone=Asia/Tokyo;"
                + declare("t", "moment TIMESTAMP WITH LOCAL TIME ZONE", "")
                + "SELECT TO_EPOCH_MILLI(moment) AS n FROM t")
        .assertRows("n\n1709278200000\n1709253000000");
  }

  @Test
  void lateQuotedLineBreakIsNotTakenForABadRecord(TestHive hive) throws IOException {
    write("t/a.csv", "id,note\n" + "1,x\n".repeat(1100) + "2,\"" + "line\n".repeat(900) + "\"\n");
    hive.run("SET hivejoin.split.size=2000;" + declare("t", "id INT, note STRING", ""));

    hive.run("SELECT SUM(id) AS n FROM t").assertRows("n\n1102");
  }
}

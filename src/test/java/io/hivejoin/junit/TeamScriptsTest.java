package io.hivejoin.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What tests that were written for HiveRunner do. */
@ExtendWith(HiveExtension.class)
class TeamScriptsTest {
  @Test
  void fixtureFillsAPartitionedTableOfComplexTypes(TestHive hive) {
    hive.run(
        """
        SET hive.exec.dynamic.partition.mode=strict;
        CREATE DATABASE zoo;
        CREATE TABLE zoo.meal (animal STRING, foods ARRAY<STRING>, grams MAP<STRING,INT>,
            keeper STRUCT<name:STRING,since:DATE>, spare ARRAY<INT>, note VARCHAR(5))
        PARTITIONED BY (week INT) STORED AS ORC;
        CREATE VIEW zoo.menu AS SELECT animal, food FROM zoo.meal LATERAL VIEW EXPLODE(foods) f AS food""");
    hive.table(
        "zoo.meal",
        """
        week | animal | foods           | grams       | keeper                              | note
        1    | otter  | ["fish","crab"] | {"fish":80} | {"name":"Ida","since":"2020-01-31"} | ""
        2    | sloth  | []              |             |                                     |
        """);
    hive.run("SELECT * FROM zoo.menu").assertRows("animal|food\notter|fish\notter|crab");
    hive.run("SELECT week, grams['fish'] g, keeper.since, spare, note FROM zoo.meal")
        .assertRows("week|g|since|spare|note\n1|80|2020-01-31||\"\"\n2||||");

    assertThatThrownBy(() -> hive.table("zoo.meal", "animal\nyak"))
        .hasMessageContaining("partition columns too: week");
    assertThatThrownBy(() -> hive.table("zoo.meal", "beast|week\nyak|1"))
        .hasMessageContaining("has no column beast");
    assertThatThrownBy(() -> hive.table("zoo.meal", "week\n1.5"))
        .hasMessageContaining("'1.5' for week, which is int");
    assertThatThrownBy(() -> hive.table("zoo.meal", "week|note\n1|too long"))
        .hasMessageContaining("varchar(5)");
    assertThatThrownBy(() -> hive.table("zoo.meal", "week|foods\n1|hay"))
        .hasMessageContainingAll("'hay' for foods", "JSON");
    assertThatThrownBy(() -> hive.table("zoo.menu", "animal\nyak")).hasMessageContaining("view");
  }

  @Test
  void newTableMayBeQualifiedAndStandUnderAView(TestHive hive) {
    hive.table("shop.item", "price DECIMAL(5,2),sizes MAP<STRING,INT>\n9.5,\"{\"\"s\"\":1}\"")
        .table("shop.tax", "rate DECIMAL(3,2)\n0.2")
        .run(
            """
            CREATE VIEW gross AS SELECT price * (1 + rate) p, sizes['s'] s FROM shop.item, shop.tax;
            SELECT * FROM gross""")
        .assertRows("p|s\n11.4|1");
  }

  @Test
  void fixtureLeavesTheTeamsFoldersAlone(TestHive hive, @TempDir Path folder) throws IOException {
    Path real = Files.writeString(folder.resolve("real.csv"), "who\nreal\n");
    hive.set("data", folder)
        .run(
            """
            CREATE EXTERNAL TABLE visit (who STRING) PARTITIONED BY (dt STRING) LOCATION '${data}'
            TBLPROPERTIES ('skip.header.line.count' = '1');
            ALTER TABLE visit ADD PARTITION (dt = '8:00') LOCATION '${data}'""");
    hive.table("visit", "who|dt\nann|8:00\nbob|9:00")
        .run("SELECT * FROM visit")
        .assertRows("who|dt\nann|8:00\nbob|9:00");
    try (var files = Files.list(folder)) {
      assertThat(files).containsExactly(real);
    }
  }

  @Test
  void resourcesSettingsAndNestedVariablesWork(TestHive hive, @TempDir Path folder)
      throws IOException {
    hive.tableFromResource("people_v2", "/io/hivejoin/junit/people.csv")
        .set("stage", "test")
        .set("version", "v2")
        .set("table_test", "people_${version}")
        .hiveconf("my.city", "Oslo")
        .runResource("io/hivejoin/junit/in_city.hql")
        .assertRows("who\nann");
    Files.writeString(folder.resolve("macros.hql"), "CREATE TEMPORARY MACRO twice(n INT) n * 2;");
    hive.set("lib", folder).run("source ${lib}/macros.hql; SELECT twice(4) n").assertRows("n\n8");
  }

  @Test
  void hcatalogsJsonSerDeReadsALoadedFile(TestHive hive, @TempDir Path folder) throws IOException {
    hive.set("file", Files.writeString(folder.resolve("log"), "{\"id\":7,\"tags\":[\"a\"]}\n"))
        .run(
            """
            CREATE EXTERNAL TABLE log (id INT, tags ARRAY<STRING>)
            ROW FORMAT SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'
            LOCATION '${hiveconf:hadoop.tmp.dir}/log';
            LOAD DATA LOCAL INPATH '${file}' INTO TABLE log""");
    hive.table("log", "id|tags\n8|[\"b\"]")
        .run("SELECT id, tags[0] tag FROM log")
        .assertRows("id|tag\n7|a\n8|b");
  }
}

package io.hivejoin.hive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(HiveExtension.class)
class FunctionsTest {
  @Test
  void eachFunctionsExampleIsTrue(TestHive hive) {
    List<List<String>> functions = hive.run("SHOW FUNCTIONS LIKE 'hj\\_%'").rows();
    assertThat(functions).hasSize(10);
    for (List<String> function : functions) {
      List<String> example =
          hive.run("DESCRIBE FUNCTION EXTENDED " + function.get(0)).rows().stream()
              .map(row -> row.get(0))
              .filter(line -> line.startsWith("  "))
              .map(String::strip)
              .toList();
      assertThat(hive.run(example.get(0).substring(2)).rows().stream().map(row -> row.get(0)))
          .as(example.get(0))
          .containsExactlyElementsOf(example.subList(1, example.size()));
    }
  }

  @Test
  void wrongArgumentsAreRefusedWhenTheQueryCompiles(TestHive hive) {
    Map.of(
            "hj_field('a', ',')", "takes 3 arguments",
            "hj_field(1, ',', 1)", "argument 1 of hj_field must be a string, not int",
            "hj_field('a', ',', 0)", "count from 1",
            "hj_field('a', '\"', 1)", "a separator cannot",
            "hj_date('a', 'HH')", "not a date format",
            "hj_again('a')", "must be an integer")
        .forEach(
            (call, phrase) ->
                assertThatThrownBy(() -> hive.run("EXPLAIN SELECT " + call))
                    .hasMessageContaining(phrase));
  }

  @Test
  void functionsAreVectorizedOnAUsersOwnTable(TestHive hive, @TempDir Path folder)
      throws IOException {
    Files.writeString(folder.resolve("lines"), "007;1 March 2024\n\\N\n;02/03/2024;x\n");
    hive.set("folder", folder)
        .run(
            """
        CREATE TEMPORARY EXTERNAL TABLE raw (line STRING) LOCATION '${folder}';
        SELECT
            hj_loose(hj_field(line, ';', 1)) AS id,
            hj_date(hj_field(line, ';', 2), 'dd/MM/yyyy') AS day,
            hj_fault(line, 'separator=;&width=2') AS fault
        FROM raw WHERE line IS NOT NULL""")
        .assertRows("id|day|fault\n7|2024-03-01|\n|2024-03-02|expected 2 fields, found 3")
        .assertVectorized();
  }

  @Test
  void tableOfRecordsMayKeepBadOnesAndBePartitioned(TestHive hive, @TempDir Path folder)
      throws IOException {
    Files.writeString(
        Files.createDirectory(folder.resolve("year=2024")).resolve("a.csv"),
        "n,id\nAnn,1\nBob,2\nCy\n");
    hive.set("folder", folder)
        .run(
            """
        CREATE EXTERNAL TABLE people (record STRING, layout STRING) PARTITIONED BY (year INT)
        ROW FORMAT SERDE 'io.hivejoin.hive.RecordSerDe'
        STORED AS INPUTFORMAT 'io.hivejoin.hive.RecordInputFormat' OUTPUTFORMAT 'io.hivejoin.hive.RowOutputFormat'
        LOCATION '${folder}'
        TBLPROPERTIES ('hivejoin.columns' = 'id, name|n', 'hivejoin.bad.records' = 'keep');
        ALTER TABLE people ADD PARTITION (year = 2024);
        SELECT year, hj_field(record, layout, 2) AS name, hj_fault(record, layout) IS NULL AS good FROM people""")
        .assertRows("year|name|good\n2024|Ann|true\n2024|Bob|true\n2024|Cy|false");
  }

  @Test
  void misspelledLocationIsNoEmptyTable(TestHive hive, @TempDir Path folder) {
    assertThatThrownBy(
            () -> hive.set("family", folder.resolve("typo")).run(Path.of("hql/grandparents.hql")))
        .hasMessageContaining("holds no file");
  }

  @Test
  void batchesAndRowsAreWrittenAlike(TestHive hive) {
    String insert =
        "INSERT INTO copy SELECT hj_field(record, layout, 1), IF(position > 0, position, NULL) FROM source;";
    hive.set("folder", Path.of("data/logins/user").toAbsolutePath())
        .run(
            """
        CREATE TEMPORARY EXTERNAL TABLE source ${hivevar:hj_records} LOCATION '${folder}';
        CREATE TEMPORARY TABLE copy (text STRING, number BIGINT) ${hivevar:hj_rows};
        """
                + insert
                + "SET hive.vectorized.execution.enabled=false;"
                + insert);
    hive.run("SELECT text, number, COUNT(*) AS n FROM copy GROUP BY text, number")
        .assertRows("text|number|n\n1||2\n2|16|2\n3|32|2\n4|48|2");
  }
}

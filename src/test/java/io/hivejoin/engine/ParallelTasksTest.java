package io.hivejoin.engine;

import static java.util.stream.Collectors.joining;

import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tasks in one process must not take each other's partition, table or file. */
@ExtendWith(HiveExtension.class)
class ParallelTasksTest {
  private static final int PARTS = 6;
  private static final int ROWS = 40_000;

  @ParameterizedTest(name = "vectorized {0}")
  @ValueSource(booleans = {true, false})
  void eachRowKeepsItsOrigin(boolean vectorized, TestHive hive, @TempDir Path folder)
      throws IOException {
    hive.set("folder", folder)
        .set("vectorized", vectorized)
        .run(
            """
        SET hive.vectorized.execution.enabled=${vectorized};
        SET mapreduce.input.fileinputformat.split.maxsize=40000;
        SET tez.grouping.min-size=100000;
        SET tez.grouping.max-size=100000;
        CREATE EXTERNAL TABLE parted (v INT) PARTITIONED BY (p INT) LOCATION '${folder}';
        """);
    for (int part = 0; part < PARTS; part++) {
      Files.writeString(
          Files.createDirectory(folder.resolve("p=" + part)).resolve("file" + part),
          (part + "\n").repeat(ROWS));
      hive.set("p", part)
          .run(
              """
          ALTER TABLE parted ADD PARTITION (p = ${p});
          CREATE TEMPORARY EXTERNAL TABLE t${p} (v INT) LOCATION '${folder}/p=${p}';
          """);
    }
    String all = "right\n" + PARTS * ROWS;
    hive.run("SELECT SUM(IF(v = p, 1, 0)) AS `right` FROM parted").assertRows(all);
    hive.run(
            "SELECT SUM(IF(INPUT__FILE__NAME LIKE CONCAT('%file', v), 1, 0)) AS `right` FROM parted")
        .assertRows(all);
    String union =
        IntStream.range(0, PARTS)
            .mapToObj(part -> "SELECT v, " + part + " AS p FROM t" + part)
            .collect(joining(" UNION ALL "));
    hive.run("SELECT SUM(IF(v = p, 1, 0)) AS `right` FROM (" + union + ") u").assertRows(all);
  }
}

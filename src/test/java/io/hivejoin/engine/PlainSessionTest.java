package io.hivejoin.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.generated.PlainHive;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** What scripts get whose tables are not bound, as under Beeline. */
@ExtendWith(HiveExtension.class)
class PlainSessionTest {
  @Test
  void lookupIsHeldJustWhileItsRowsFit(TestHive hive, @TempDir Path folder) throws IOException {
    Path file = folder.resolve("links.tsv");
    String join =
        "SELECT COUNT(*) AS n FROM links a LEFT JOIN links b ON hj_field(a.record, a.layout, 1) = hj_field(b.record, b.layout, 2)";
    Files.writeString(file, ("1" + "a".repeat(500) + "\t2\n").repeat(1000));
    hive.set("folder", folder)
        .run(
            """
      SET hive.auto.convert.join.noconditionaltask.size=2000000;
      CREATE TEMPORARY EXTERNAL TABLE links ${hivevar:hj_records} LOCATION '${folder}'""");
    hive.run(join).assertRows("n\n1000").assertMapJoined("links");

    // A smaller file, whose many rows take more memory.
    Files.writeString(file, "1\t2\n".repeat(100_000));
    hive.run(join).assertRows("n\n100000").assertMapJoined();
    hive.run("SELECT COUNT(*) AS n FROM links").assertRows("n\n100000");
  }

  @Test
  void wholeTableOfRowsIsFetchedFromItsFiles() {
    try (PlainHive hive = new PlainHive()) {
      hive.execute("CREATE TEMPORARY TABLE u (a STRING) ${hivevar:hj_rows}");
      assertThat(hive.lines("SELECT * FROM u")).isEmpty();
      // Each part of a union writes into a folder of its own.
      hive.execute("INSERT INTO u SELECT 'x\\ny' UNION ALL SELECT EXPLODE(ARRAY('p', 'p'))");
      // No task can start with this.
      hive.execute("SET hive.tez.input.format=missing");
      assertThat(hive.lines("SELECT * FROM u")).containsExactlyInAnyOrder("x\ny", "p", "p");
      assertThat(hive.lines("SET hive.fetch.task.conversion"))
          .containsExactly("hive.fetch.task.conversion=none");
    }
  }

  /** Its loader drops the error when memory runs out, and the join then misses keys. */
  @Test
  void noJoinUsesHivesFastHashTable(TestHive hive) {
    hive.table("t", "a|b INT\nx|1");
    String plan =
        hive.run(
                "EXPLAIN VECTORIZATION DETAIL SELECT * FROM t JOIN t u ON t.b = u.b LEFT JOIN t v ON u.a = v.a AND t.b = v.b")
            .rows()
            .toString();
    assertThat(plan)
        .contains("hashTableImplementationType: OPTIMIZED")
        .doesNotContain("hashTableImplementationType: FAST");
  }
}

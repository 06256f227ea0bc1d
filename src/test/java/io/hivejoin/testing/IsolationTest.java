package io.hivejoin.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IsolationTest {
  private static final String MAKES_EVERYTHING =
      """
      CREATE DATABASE mart;
      CREATE DATABASE placed LOCATION '${theirs}/database';
      CREATE TABLE mart.days (n INT) PARTITIONED BY (dt STRING);
      CREATE EXTERNAL TABLE default.plain (n INT);
      CREATE TABLE located (n INT) LOCATION '${theirs}/table';
      CREATE TEMPORARY TABLE others.kept (n INT) LOCATION '${theirs}/temporary';
      CREATE VIEW others.seen AS SELECT n FROM default.plain;
      CREATE FUNCTION others.shout AS 'org.apache.hadoop.hive.ql.udf.generic.GenericUDFUpper';
      ALTER TABLE located RENAME TO renamed;
      CREATE TABLE moving (n INT);
      ALTER TABLE moving RENAME TO others.moved;
      CREATE TEMPORARY MACRO one() 1;
      SET hive.exec.max.created.files=77;
      """;

  @TempDir Path folder;

  @Test
  void onEmbeddedHive() throws IOException, SQLException {
    assertThatOnlyWhatATestMadeGoes(false);
  }

  /** The same Hive hides that it is embedded. */
  @Test
  @Tag("slow")
  void onAServer() throws IOException, SQLException {
    assertThatOnlyWhatATestMadeGoes(true);
  }

  private void assertThatOnlyWhatATestMadeGoes(boolean asServer) throws IOException, SQLException {
    Path theirs = Files.createDirectory(folder.resolve("theirs"));
    List<Path> files = new ArrayList<>();
    for (String owner : List.of("database", "table", "temporary")) {
      files.add(Files.writeString(Files.createDirectory(theirs.resolve(owner)).resolve("f"), "5"));
    }
    Path script = Files.writeString(folder.resolve("s.hql"), "CREATE DATABASE by_api");
    try (EmbeddedHive embedded = new EmbeddedHive();
        HiveSession other = embedded.open(Engine.Catalog.PRIVATE)) {
      Engine engine = asServer ? catalog -> embedded.open(catalog) : embedded;
      other.execute("CREATE DATABASE others");
      other.execute("CREATE TABLE others.kept (n INT)");
      Inventory before = Inventory.of(other, database -> true);
      for (int round = 0; round < 2; round++) {
        try (TestSession test = new TestSession(engine, null, new JoinCoverage());
            Statement jdbc = test.connection().createStatement()) {
          assertThat(rows(test, "SET hive.exec.max.created.files").toString()).doesNotContain("77");
          assertThatThrownBy(() -> test.fill("others.kept", TextTable.parse("n\n1")))
              .hasMessageContaining("which this test did not make");
          rows(test, "CREATE TABLE IF NOT EXISTS others.kept (n INT)");
          assertThatThrownBy(() -> rows(test, "ALTER TABLE others.kept RENAME TO mine"))
              .hasMessageContaining("which this test did not make");
          test.set("theirs", theirs.toString());
          rows(test, MAKES_EVERYTHING);
          if (asServer) {
            assertThatThrownBy(
                    () -> rows(test, "LOAD DATA INPATH '${theirs}/table' INTO TABLE default.plain"))
                .hasMessageContaining("LOAD DATA LOCAL");
          }
          jdbc.execute("CREATE TABLE others.by_jdbc (n INT)");
          Hivejoin.on(test.connection()).run(Job.sql(script)).close();
          test.fill("mart.days", TextTable.parse("n|dt\n1|mon"));
          test.fill("others.moved", TextTable.parse("n\n3"));
          test.fill("default.plain", TextTable.parse("n\n2"));
          assertThat(
                  rows(
                      test,
                      "SELECT n FROM mart.days UNION ALL SELECT n FROM others.seen UNION ALL SELECT n FROM others.moved"))
              .containsExactlyInAnyOrder(List.of("1"), List.of("2"), List.of("3"));
          assertThat(Inventory.of(other, database -> true).functions()).isNotEmpty();
        }
        assertThat(Inventory.of(other, database -> true)).isEqualTo(before);
        assertThat(files).allSatisfy(file -> assertThat(file).hasContent("5"));
      }
      assertThat(other.column(HqlStatement.of("SHOW TABLES IN others"))).containsExactly("kept");
      other.execute("DROP DATABASE others CASCADE");
    }
  }

  private static List<List<String>> rows(TestSession test, String hql) {
    return test.run(Script.parse(TestSession.INLINE, hql)).table().rows();
  }
}

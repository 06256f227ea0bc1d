package io.hivejoin.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.error.CheckFailedException;
import io.hivejoin.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinCoverageTest {
  private final JoinCoverage coverage = new JoinCoverage();
  @TempDir Path folder;

  @Test
  void gapsCloseAsTestsBringTheHazards() {
    Script script =
        Script.parse(
            "night.hql",
            """
            -- @check shop unique
            SELECT 1 FROM sale
            JOIN shop ON sale.shop = shop.id
            JOIN (SELECT DISTINCT id FROM shop) known ON sale.shop = known.id
            LEFT JOIN (SELECT id, COUNT(*) FROM shop GROUP BY id, town) part ON sale.other = part.id;
            SELECT 1 FROM sale JOIN shop ON sale.shop < shop.id;
            """);
    try (EmbeddedHive engine = new EmbeddedHive();
        TestSession test = new TestSession(engine, null, coverage)) {
      test.fill("sale", TextTable.parse("shop INT|other INT\n1|1\n|1"));
      test.fill("shop", TextTable.parse("id INT|town\n1|a\n1|a"));
      assertThatThrownBy(() -> test.run(script)).isInstanceOf(CheckFailedException.class);
      assertThat(coverage.gaps())
          .containsExactly(
              "night.hql:3: join shop: no test gave it an unmatched row",
              "night.hql:4: join known: no test gave it an unmatched row",
              "night.hql:5: join part: no test gave it an unmatched row or a repeated key or a NULL key",
              "night.hql:6: no test got an account of this statement's joins");

      test.run(Script.parse(TestSession.INLINE, "DROP TABLE shop"));
      test.fill("shop", TextTable.parse("id INT|town\n1|a\n2|a\n2|b"));
      test.fill("sale", TextTable.parse("shop|other\n9|1\n1|\n1|2\n1|9"));
      test.run(script);
    }
    assertThat(coverage.report())
        .isEqualTo(
            """
            Join coverage: 2 of 3 joins in full
              night.hql:4: join known: no test gave it an unmatched row
              night.hql:6: join shop: not accounted, as it has no equal keys
            """);
  }

  @Test
  void ourJobsHaveFullCoverage() throws IOException {
    try (EmbeddedHive engine = new EmbeddedHive();
        TestSession test = new TestSession(engine, null, coverage)) {
      test.set("from", "");
      test.set("to", "");
      assertJob(
          test,
          "logins",
          Map.of(
              "login",
                  "1,1,2024-03-01\n1,1,2024-03-02\n9,1,2024-03-01\n,1,2024-03-01\n1,9,2024-03-01\n1,,2024-03-01",
              "user", "1,Ann,North\n1,Ann,North",
              "sex", "1,female\n1,female"),
          "user_name|sex_name|login_count\nAnn|female|2");
      assertJob(
          test,
          "grandparents",
          Map.of("family", "Ann,Bob\nBob,Cy\nBob,Di\nEd,\n,Bob"),
          "grandchild|grandparent\nAnn|Cy\nAnn|Di");
      assertJob(
          test,
          "teachers",
          Map.of("student", "Ann,1\nBob,9\nCy,", "teacher", "1,Kim\n1,Lee\n,Moe"),
          "student|teacher\nAnn|Kim\nAnn|Lee");
      assertJob(
          test,
          "scores",
          Map.of(
              "student", "1,Ann,1,1\n2,Bob,9,9\n3,Cy,,",
              "score", "1,Math,70,1\n1,Math,80,1",
              "class", "1,Red\n1,Blue"),
          """
          sid|sname|clz_name|scname|score
          1|Ann|Red|Math|70
          1|Ann|Red|Math|80
          1|Ann|Blue|Math|70
          1|Ann|Blue|Math|80
          2|Bob|||
          3|Cy|||""");
    }
    assertThat(coverage.report()).isEqualTo("Join coverage: 6 of 6 joins in full\n");
  }

  private void assertJob(TestSession test, String job, Map<String, String> inputs, String rows)
      throws IOException {
    for (Map.Entry<String, String> input : inputs.entrySet()) {
      Path inputFolder = Files.createDirectories(folder.resolve(job).resolve(input.getKey()));
      Files.writeString(inputFolder.resolve("rows.csv"), input.getValue() + "\n");
      test.set(input.getKey(), inputFolder.toString());
    }
    assertThat(test.run(Script.builtIn(job)).table().differenceFrom(TextTable.parse(rows)))
        .isEmpty();
  }
}

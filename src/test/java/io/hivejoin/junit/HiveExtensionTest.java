package io.hivejoin.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HiveExtension.class)
class HiveExtensionTest {
  private static final String JOIN =
      "SELECT name, title FROM person JOIN course ON person.course = course.id";

  @BeforeEach
  void makeTables(TestHive hive) {
    hive.table("person", "name|course INT\nAnn|1\nBob|2\nCy|")
        .table("course", "id INT,title\n1,Math");
  }

  @Test
  void assertionsPassOnWhatIsTrue(TestHive hive) {
    hive.run(JOIN)
        .assertRows("name|title\nAnn|Math")
        .assertMapJoined("course")
        .assertUnmatched("course", 2)
        .assertRepeatedKeys("course");
    hive.run("SELECT course FROM default.person ORDER BY course DESC NULLS LAST")
        .assertRowsInOrder("course\n2\n1\n\\N");
  }

  @Test
  void assertionsFailOnWhatIsNot(TestHive hive) {
    QueryResult result =
        hive.table("course", "title|id\nMusic|1")
            .hiveconf("hive.auto.convert.join", false)
            .hiveconf("hive.vectorized.execution.enabled", false)
            .run(JOIN + " ORDER BY title")
            .assertRepeatedKeys("course", "1");
    assertThatThrownBy(() -> result.assertRows("name|title\nAnn|Math\nAnnabel|\"\"\nAnn|"))
        .hasMessage(
            """
            the rows differ: 2 missing, 1 unexpected, 1 as expected
                        name     title
            ----------  -------  -----
            unexpected  Ann      Music
            missing     Ann      \\N
            missing     Annabel  \"\"""");
    assertThatThrownBy(() -> result.assertRowsInOrder("name|title\nAnn|Music\nAnn|Math"))
        .hasMessageContaining("order differs from row 1");
    assertThatThrownBy(() -> result.assertRows("name\nAnn")).hasMessageContaining("columns");
    assertThatThrownBy(() -> result.assertUnmatched("course", 0))
        .hasMessageContainingAll("NULL", "but was: <2>");
    assertThatThrownBy(() -> result.assertRepeatedKeys("course"))
        .hasMessageContaining("keys that course repeats");
    assertThatThrownBy(() -> result.assertUnmatched("room", 0))
        .hasMessageContaining("no join with room; it has [course]");
    assertThatThrownBy(() -> result.assertMapJoined("course")).isInstanceOf(AssertionError.class);
    assertThatThrownBy(result::assertVectorized).isInstanceOf(AssertionError.class);
  }

  @Test
  void valuesHaveTheirTypes(TestHive hive) {
    QueryResult result =
        hive.run(
            """
            SELECT 1 a, 2L b, CAST(9.5 AS DECIMAL(4,2)) c, 0.5D d, true e, DATE '2024-03-01' f,
                TIMESTAMP '2024-03-01 08:30:00' g, ARRAY(1, 2) h, '007' i, CAST(NULL AS INT) j""");
    assertThat(result.values())
        .containsExactly(
            Arrays.asList(
                1,
                2L,
                new BigDecimal("9.50"),
                0.5,
                true,
                LocalDate.of(2024, 3, 1),
                LocalDateTime.of(2024, 3, 1, 8, 30),
                "[1,2]",
                "007",
                null));
    String expected =
        "a|b|c|d|e|f|g|h|i|j\n1|2|9.5|0.50|TRUE|2024-03-01|2024-03-01 08:30|[1,2]|007|";
    result.assertRows(expected);
    assertThatThrownBy(() -> result.assertRows(expected.replace("007", "7")))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> result.assertRows(expected.replace("9.5", "9.501")))
        .isInstanceOf(AssertionError.class);
  }
}

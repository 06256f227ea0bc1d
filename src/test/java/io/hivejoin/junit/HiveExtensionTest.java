package io.hivejoin.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.RepeatedTest;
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

  @RepeatedTest(2)
  void eachTestStartsClean(TestHive hive) {
    assertThat(hive.run("SHOW TABLES").rows()).hasSize(2);
    hive.run("CREATE TABLE lasting (n INT)");
  }

  @Test
  void assertionsPassOnWhatIsTrue(TestHive hive) {
    hive.run(JOIN).assertRows("name|title\nAnn|Math").assertMapJoined("course");
    hive.run("SELECT course FROM person WHERE name < 'C' ORDER BY course DESC")
        .assertRowsInOrder("course\n2\n1");
  }

  @Test
  void assertionsFailOnWhatIsNot(TestHive hive) {
    QueryResult result =
        hive.run(
            "SET hive.auto.convert.join=false; SET hive.vectorized.execution.enabled=false;"
                + JOIN);
    assertThatThrownBy(() -> result.assertRows("name|title\nBob|Math"))
        .hasMessageContainingAll("missing rows: [[Bob, Math]]", "unexpected rows: [[Ann, Math]]");
    assertThatThrownBy(() -> result.assertMapJoined("course")).isInstanceOf(AssertionError.class);
    assertThatThrownBy(result::assertVectorized).isInstanceOf(AssertionError.class);
  }
}

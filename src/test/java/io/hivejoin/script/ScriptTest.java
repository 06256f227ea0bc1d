package io.hivejoin.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.error.WrongCallException;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
  private static List<String> statementsOf(String text) {
    return Script.parse("q.hql", text).statements().stream()
        .map(statement -> statement.line() + ":" + StringUtils.normalizeSpace(statement.text()))
        .toList();
  }

  @Test
  void semicolonsInQuotesAndCommentsEndNothing() {
    assertThat(
            statementsOf(
                "\uFEFF-- it's; here\r\nSELECT ';', \"a;\\\"\", `b;` /* ; */;;\r\nSELECT /*+ MAPJOIN(t) */ '\\\\'; SELECT 3"))
        .containsExactly(
            "2:SELECT ';', \"a;\\\"\", `b;`", "3:SELECT /*+ MAPJOIN(t) */ '\\\\'", "3:SELECT 3");
  }

  @Test
  void valueOfSetIsPlainText() {
    assertThat(statementsOf("SET a=/data/*/it's--x; -- why\nSET b=2;"))
        .containsExactly("1:SET a=/data/*/it's--x", "2:SET b=2");
  }

  @Test
  void unclosedQuoteNamesItsLine() {
    assertThatThrownBy(() -> statementsOf("SELECT 1;\nSELECT 'a;\n"))
        .hasMessageContaining("q.hql:2");
  }

  @Property(seed = "1")
  void hiveReadsALiteralBackAsItsText(@ForAll String text) {
    String literal = Hql.literal(text);
    assertThat(literal).doesNotContain("$", ";", "\n");
    assertThat(BaseSemanticAnalyzer.unescapeSQLString(literal)).isEqualTo(text);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "@inptu a|unknown tag",
        "@input A-b|lower-case",
        "@input f|declared twice",
        "@join j|FIRST.COLUMN",
        "@input g|no statement CREATE",
        "@text t|must stand in quotes"
      })
  void faultyHeaderIsExplained(String line, String phrase) {
    String body =
        "CREATE TEMPORARY EXTERNAL TABLE f ${hivevar:hj_records} LOCATION '${hivevar:f}'; SELECT ${t};";
    assertThatThrownBy(
            () -> new JobScript(Script.parse("j.hql", "-- @input f\n-- " + line + "\n" + body)))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining(phrase);
  }
}

package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFAssertTrue;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.junit.jupiter.api.Test;

class ProofTest extends CommandLineTest {
  private static final String STUDENTS = "ann\t7\nbob\t7\ncy\t907\n";

  @Test
  void unmatchedKeysAreNamedAndFailStrict() {
    teachers(STUDENTS, "7\tWu\n")
        .hasRows("ann|Wu; bob|Wu")
        .says(
            "3 records read",
            "2 matched, 1 unmatched",
            "unmatched keys: 907 (1)",
            "the figures add up");
    teachers(STUDENTS, "7\tWu\n", "--strict").fails(1, "907");
  }

  @Test
  void strictSparesTheOldestOfASelfJoin() {
    grandparents(CHAIN, "--strict").hasRows("ann|cy");
  }

  @Test
  void nearMissesNameTheirCause() {
    teachers("a1\t007\nb2\t8.0\nc3\tcs1\n", "7\tWu\n8\tLi\nCS1\tXu\n")
        .hasRows("")
        .says("'007' would match '7' but for leading zeros", "trailing .0", "letter case");
  }

  @Test
  void expectComparesMultisets() {
    write("right.tsv", "grandchild\tgrandparent\nann\tcy\n");
    write("doubled.csv", "ann,cy\nann,cy\n");
    write("other.tsv", "ann\tdee\n");
    grandparents(CHAIN, "--expect", "@right.tsv").hasRows("ann|cy");
    grandparents(CHAIN, "--expect", "@doubled.csv").fails(1, "1 missing row", "ann | cy");
    grandparents(CHAIN + "ann\tbob\n", "--expect", "@right.tsv").fails(1, "1 unexpected row");
    grandparents(CHAIN, "--expect", "@other.tsv").fails(1, "ann | dee", "ann | cy");
  }

  @Test
  void verifyAgreesWithARightJoin() {
    logins("1\t0\t20240101\n2\t0\t20240101\n", "1\tAnn\tX\n", "0\tF\n", "--verify")
        .hasRows("Ann|F|1")
        .says("verified");
  }

  @Test
  void accountFindsADroppedRow() {
    handKept("student <> 'bob'").fails(1, "do not add up: they give 2 rows, and 1 were written");
  }

  @Test
  void jobThatKeepsItsAccountByHandWorks() {
    handKept("TRUE", "--verify")
        .hasRows("ann|Wu; bob|Wu")
        .says("2 matched, 1 unmatched", "teacher was held in memory", "add up", "verified");
    handKept("TRUE", "--strict").fails(1, "907");
  }

  /** Tells whether Hive may use a map join. */
  public static final class MapJoins extends GenericUDFAssertTrue {
    private boolean on;

    @Override
    public void configure(MapredContext task) {
      on = task.getJobConf().getBoolean("hive.auto.convert.join", false);
    }

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) {
      return PrimitiveObjectInspectorFactory.javaBooleanObjectInspector;
    }

    @Override
    public Object evaluate(DeferredObject[] arguments) {
      return on;
    }
  }

  @Test
  void verifyFindsARowThatOnlyOnePlanGives() {
    sql(
            "CREATE TEMPORARY FUNCTION map_joins AS '"
                + MapJoins.class.getName()
                + "';\n"
                + "SELECT name FROM (SELECT EXPLODE(ARRAY('ann', 'bob')) AS name) t WHERE name = 'ann' OR NOT map_joins(name)",
            "--verify")
        .fails(1, "q.hql:2", "differs", "1 missing row", "bob");
  }

  private Outcome handKept(String condition, String... options) {
    write(
        "job.hql",
        """
        -- @input student
        -- @input teacher
        -- @join teacher student.course = teacher.course
        CREATE TEMPORARY EXTERNAL TABLE s ${hivevar:hj_records} LOCATION '${hivevar:student}'
        TBLPROPERTIES ('hivejoin.columns' = 'student, course');
        CREATE TEMPORARY EXTERNAL TABLE t ${hivevar:hj_records} LOCATION '${hivevar:teacher}'
        TBLPROPERTIES ('hivejoin.columns' = 'course, teacher');
        ALTER TABLE t SET TBLPROPERTIES ('numRows' = '-1');
        CREATE TEMPORARY TABLE pairs (student STRING, teacher STRING) ${hivevar:hj_rows};
        CREATE TEMPORARY TABLE account ${hivevar:hj_account};
        WITH joined AS (
          SELECT /*+ MAPJOIN(t) */ hj_field(s.record, s.layout, 1) AS student, hj_field(s.record, s.layout, 2) AS course,
            hj_field(t.record, t.layout, 2) AS teacher, t.id IS NOT NULL AS matched, hj_again(s.id) AS again
          FROM s LEFT JOIN t ON hj_field(s.record, s.layout, 2) = hj_field(t.record, t.layout, 1))
        FROM joined
        INSERT INTO pairs SELECT student, teacher WHERE matched AND %s
        INSERT INTO account SELECT 'teacher', IF(matched, 'extra', 'unmatched'), course, 1 WHERE again OR NOT matched;
        SELECT * FROM pairs"""
            .formatted(condition));
    write("student", STUDENTS);
    write("teacher", "7\tWu\n");
    return run("job @job.hql --student @student --teacher @teacher", options);
  }

  @Test
  void jsonReportIsWrittenForAFailedCheckToo() throws IOException {
    teachers(STUDENTS, "7\tWu\n", "--strict", "--report", "@run.json").fails(1);
    JsonNode report = new ObjectMapper().readTree(read("run.json"));
    assertThat(
            Stream.of(
                    "/version",
                    "/passed",
                    "/inputs/0/read",
                    "/steps/0/unmatchedKeys/0/key",
                    "/written")
                .map(field -> report.at(field).asText()))
        .containsExactly("1", "false", "3", "907", "2");
  }

  @Test
  void htmlReportShowsKeysAsText() {
    teachers("ann\t<script>alert(1)</script>\n", "7\tWu\n", "--report", "@run.html").succeeds();
    assertThat(read("run.html"))
        .contains("&lt;script&gt;")
        .doesNotContain("<script", "http://", "https://");
  }

  @Test
  void quietLeavesOnlyWarnings() {
    assertThat(grandparents(CHAIN, "--quiet").hasRows("ann|cy").err()).isEmpty();
    grandparents("a\tb\n", "--quiet").says("warning: nothing matched");
  }
}

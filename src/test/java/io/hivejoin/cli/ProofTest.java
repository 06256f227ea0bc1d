package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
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
  void accountFindsADroppedRow() throws IOException {
    teachersKeeping("student <> 'bob'")
        .fails(1, "do not add up: they give 2 rows, and 1 were written");
  }

  @Test
  void verifyFindsARowThatOnlyTheMapJoinDrops() throws IOException {
    teachersKeeping(
            "(student <> 'bob' OR '${hiveconf:hive.auto.convert.join}' = 'false')", "--verify")
        .fails(1, "differs", "1 missing row", "bob | Wu");
  }

  private Outcome teachersKeeping(String condition, String... options) throws IOException {
    write(
        "faulty.hql",
        Files.readString(Path.of("hql/teachers.hql"))
            .replace("WHERE matched", "WHERE matched AND " + condition));
    write("student", STUDENTS);
    write("teacher", "7\tWu\n");
    return run("job @faulty.hql --student @student --teacher @teacher", options);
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

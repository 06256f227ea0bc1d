package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReconcilingTest extends CommandLineTest {
  private static final String JOIN = "join @crm.csv @erp.csv --on id ";
  private static final String DIFF = "diff @old.csv @new.csv --on id ";
  private static final String OLD = "id,name,pay\n1,Ann,10\n2,Bob,20.50\n3,Cy,30\n4,Di,\n";

  @BeforeEach
  void writeExports() {
    write("crm.csv", "id,name\n007,Ann\nab1,Bob\n9,Cy\n");
    write("erp.csv", "id,sum\n7.0,10\nAB1,20\n5,30\n");
    write("old.csv", OLD);
    write("new.csv", "pay,id,name\n11,1,Anne\n20.5,2,Bob\n5,4,Di\n50,5,Ed\n");
  }

  @Test
  void nearMissNamesTheOptionThatMatchesIt() {
    run(JOIN).hasRows("").says("--loose");
    run(JOIN + "--loose --how full").hasRows("007|Ann|10; ab1|Bob|20; 9|Cy|; 5||30");
  }

  @Test
  void unmatchedRowsOfEachSideAreWritten() {
    run(JOIN + "--loose --unmatched left=@l.csv --unmatched right=@r.tsv")
        .hasRows("007|Ann|10; ab1|Bob|20");
    assertThat(read("l.csv")).isEqualTo("id,name\n9,Cy\n");
    assertThat(read("r.tsv")).isEqualTo("id\tsum\n5\t30\n");
  }

  @Test
  void unmatchedRowsAreAnOutputLikeAnyOther() {
    run(JOIN + "--unmatched left=@erp.csv --force").fails(2, "never replaced");
    run(JOIN + "--unmatched left=@l.csv -o @l.csv").fails(2, "two outputs");
    run(JOIN + "--unmatched both=@l.csv").fails(2, "left=FILE");
    run(JOIN + "--unmatched left=@l.csv --strict").fails(1, "--loose");
  }

  @Test
  void diffListsRecordsAndValues() {
    run(DIFF + "--report @r.html")
        .hasHeader("change|id|column|old|new")
        .hasRows(
            "changed|1|name|Ann|Anne; changed|1|pay|10|11; changed|4|pay||5; removed|3|||; added|5|||")
        .says("1 equal, 2 changed, 1 added, 1 removed", "pay: 2 values changed", "add up");
    assertThat(read("r.html")).contains("<td>pay</td><td class=\"number\">2</td>", "66.67%");
  }

  @Test
  void toleranceForgivesNumbersAlone() {
    run(DIFF + "--tolerance 1")
        .hasRows("changed|1|name|Ann|Anne; changed|4|pay||5; removed|3|||; added|5|||");
    run(DIFF + "--tolerance -1").fails(2, "--tolerance takes");
  }

  @Test
  void strictFailsOnAColumnThatOneSideLacks() {
    write("new.csv", "\"ID \";\" Pay\";town\n1;10,0;a\n2;20,5;b\n3;30;c\n4;;d\n");
    run(DIFF + "--strict --report @r.json")
        .fails(1, "4 equal", "only in old: name", "only in new: town");
    assertThat(read("r.json")).containsIgnoringWhitespaces("\"onlyInNew\": [\"town\"]");
  }

  @Test
  void repeatedKeyFailsAndNamesItsFile() {
    write("old.csv", OLD + "1,Al,7\n");
    run(DIFF).fails(1, "keys repeat in", "old.csv: 1 (2)");
  }

  @Test
  void pedigreeGivesBothParents() {
    write("f.csv", "id,name,father,mother\n1,Ann,2,3\n2,Bob,4,0.0\n3,Cy,,5\n4,Di,0,0\n5,Ed,0,0\n");
    run("grandparents --family @f.csv").hasRows("1|4; 1|5").says("5 records read");
    run("ancestors --family @f.csv --of 2").hasRows("2|4|1").says("add up");
    run("ancestors --family @f.csv").hasRows("1|2|1; 1|3|1; 2|4|1; 3|5|1; 1|4|2; 1|5|2");
  }

  @Test
  void onePersonIsFollowedRoundACycle() {
    write("f.csv", "child,parent,father,mother,id\na,b,,,\nb,c,,,\nc,a,,,\nz,a,,,\n");
    run("ancestors --family @f.csv --of a").hasRows("a|b|1; a|c|2; a|a|3").says("on a cycle");
  }
}

package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class JobsTest extends CommandLineTest {
  private static final String ANN = "1\tAnn\tX\n";

  @Test
  void loginsKeepsNamesakesApart() {
    logins("1\t0\t20240101\n2\t0\t20240101\n2\t0\t20240102\n", ANN + "2\tAnn\tY\n", "0\tF\n")
        .hasHeader("user_name|sex_name|login_count")
        .hasRows("Ann|F|1; Ann|F|2")
        .says("user was held in memory", "sex was held in memory");
  }

  @Test
  void repeatedLookupRowCountsOnce() {
    logins("1\t0\t20240101\n", ANN + ANN, "0\tF\n").hasRows("Ann|F|1");
  }

  @Test
  void idWithTwoNamesIsBadInput() {
    logins("418\t0\t20240101\n", "418\tAnn\tX\n418\tBea\tY\n", "0\tF\n")
        .fails(3, "user.txt", "418", "Ann", "Bea");
  }

  @Test
  void dateRangeIncludesBothEnds() {
    logins(
            "1,0,20240229\n1,0,20240301\n1,0,20240331\n1,0,20240401\n",
            ANN,
            "0,F\n",
            "--from",
            "2024-03-01",
            "--to",
            "2024-03-31")
        .hasRows("Ann|F|2")
        .says("2 left out");
  }

  @Test
  void datesAreNotReadWithoutARange() {
    logins("1,0,yesterday\n", ANN, "0,F\n").hasRows("Ann|F|1");
  }

  @Test
  void grandparentsGivesOneRowForEachPathOrPair() {
    String diamond = "a\tb\na\tc\nb\tg\nc\tg\n";
    grandparents(diamond).hasHeader("grandchild|grandparent").hasRows("a|g; a|g");
    grandparents(diamond, "--distinct").hasRows("a|g");
  }

  @Test
  void hotKeyLosesNoRow() {
    assertThat(
            grandparents(lines(1500, child -> "c" + child + "\tp") + "p\tg1\np\tg2\n")
                .succeeds()
                .rows())
        .hasSize(3000)
        .doesNotHaveDuplicates();
  }

  @Test
  void namesStayText() {
    grandparents("a+x\tb\nchild\tb\nb\tO'Neil;--${x}\n")
        .hasRows("a+x|O'Neil;--${x}; child|O'Neil;--${x}");
  }

  @Test
  void noMatchGivesAHeaderAndAWarning() {
    grandparents("a\tb\nc\td\n")
        .hasHeader("grandchild|grandparent")
        .hasRows("")
        .says("nothing matched");
  }

  @Test
  void courseMayHaveTwoTeachers() {
    teachers("50cent\tCS1\n", "CS1\t2pac\nCS1\tWu\n")
        .hasHeader("student|teacher")
        .hasRows("50cent|2pac; 50cent|Wu")
        .says("repeated keys added 1 row: CS1");
  }

  @Test
  void keysAreExactText() {
    teachers(
            "ann\t9007199254740993\nbob\t05\n",
            "9007199254740992\tWu\n9007199254740993\tLi\n5\tWu\n05\tXu\n")
        .hasRows("ann|Li; bob|Xu");
  }

  @Test
  void scoresKeepsEveryStudentAndGivesNoneAClassmatesScore() {
    write("student", "1\tAnn\t10\t7\n2\tBob\t10\t7\n3\tCy\t99\t8\n");
    write("score", "7\tMath\t91.50\t1\n7\tMath\t60\t2\n");
    write("class", "10\tOne\n");
    run("scores --student @student --score @score --class @class")
        .hasHeader("sid|sname|clz_name|scname|score")
        .hasRows("1|Ann|One|Math|91.50; 2|Bob|One|Math|60; 3|Cy|||");
  }

  @Test
  void lookupPastTheLimitIsShuffledToTheSameRows() {
    teachers("ann\t7\nbob\t8\n", "7\tWu\n7\tLi\n", "--mapjoin-limit", "5")
        .hasRows("ann|Wu; ann|Li")
        .says("teacher was not held in memory: it is larger than --mapjoin-limit");
  }

  @Test
  void hintHoldsTheLookupEvenIfItIsTheLargerSide() {
    teachers("ann\t7\n", lines(20_000, course -> course + "\tteacher" + course))
        .hasRows("ann|teacher7")
        .says("teacher was held in memory");
  }

  @Test
  void printSqlRunsNothing() {
    assertThat(grandparents(CHAIN, "--print-sql").succeeds().out())
        .contains("MAPJOIN(parent)", "hj_account_parent", "family.txt")
        .doesNotContain("ann");
  }
}

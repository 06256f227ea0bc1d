package io.hivejoin.cli;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JoinTest extends CommandLineTest {
  private static final String ORDERS = "id,user,total\n1,7,9.50\n2,8,3\n3,,4\n";
  private static final String PEOPLE = "user,name\n7,Ann\n9,Cy\n";

  private Outcome join(String left, String right, String options, String... whole) {
    write("left.csv", left);
    write("right.csv", right);
    return run("join @left.csv @right.csv " + options, whole);
  }

  @ParameterizedTest
  @CsvSource({
    "inner, id|user|total|name, 1|7|9.50|Ann",
    "left,  id|user|total|name, 1|7|9.50|Ann; 2|8|3|; 3||4|",
    "right, id|user|total|name, 1|7|9.50|Ann; |9||Cy",
    "full,  id|user|total|name, 1|7|9.50|Ann; 2|8|3|; 3||4|; |9||Cy",
    "semi,  id|user|total,      1|7|9.50",
    "anti,  id|user|total,      2|8|3; 3||4"
  })
  void eachKindGivesItsRows(String how, String header, String rows) {
    join(ORDERS, PEOPLE, "--on user --how " + how).hasHeader(header).hasRows(rows);
  }

  @Test
  void semiJoinGivesARowOnce() {
    join(ORDERS, PEOPLE + "7,Bea\n", "--on user --how semi").hasRows("1|7|9.50");
  }

  @Test
  void twoKeysStayApartAndClashingNamesAreRenamed() {
    join("a,b,v\n1,23,x\n12,3,y\n", "p,q,v\n12,3,z\n", "--on a=p --on b=q")
        .hasHeader("a|b|v|v_right")
        .hasRows("12|3|y|z");
  }

  @Test
  void anyTextNamesAColumn() {
    join("用户 ID,select,a`b.c\n7,x,y\n", "用户 id,date\n7,z\n", "--on", "用户 ID")
        .hasHeader("用户 ID|select|a`b.c|date")
        .hasRows("7|x|y|z");
  }

  @Test
  void keysByPositionMeanNoHeader() {
    join("ann,7\nbob,8\n", "7,Wu\n8,Li\n", "--on 2=1")
        .hasHeader("c1|c2|c2_right")
        .hasRows("ann|7|Wu; bob|8|Li");
    join(ORDERS, PEOPLE, "--on 2=1").fails(2, "--header", "--no-header");
  }

  @Test
  void emptyFileHasWhateverKeyIsNamed() {
    join(ORDERS, "", "--on user --how anti").hasRows("1|7|9.50; 2|8|3; 3||4");
  }

  @Test
  void shiftedValuesAreBadInput() {
    join(
            "id,name,city,tier\n2,Bo,Rome,std\n1,Li, Ann,,vip\n3,Cy,Oslo,std\n",
            "id,n\n1,5\n",
            "--on id")
        .fails(3, "left.csv:3");
  }

  @Test
  void unknownColumnListsTheKnownOnes() {
    join(ORDERS, PEOPLE, "--on usr").fails(2, "'usr'", "id, user, total");
  }

  @Test
  void validateNamesRepeatedKeys() {
    String twice = "user,name\n707,Ann\n707,Bea\n";
    join(ORDERS, twice, "--on user --validate m:1").fails(1, "707 (2)");
    join(ORDERS, twice, "--on user --validate 1:m").succeeds();
  }

  @Test
  void smallerSideIsHeldWhicheverItIs() {
    String large = "user,n\n" + lines(5000, user -> user + ",1");
    join(large, PEOPLE, "--on user").says("right was held in memory");
    join(PEOPLE, large, "--on user").hasRows("7|Ann|1; 9|Cy|1").says("left was held in memory");
  }

  @Test
  void widestInputsJoin() {
    String names = IntStream.range(1, 4096).mapToObj(column -> ",v" + column).collect(joining());
    String wide = "k" + names + "\n1" + ",x".repeat(4095) + "\n";
    join(wide, wide, "--on k").hasRows("1" + "|x".repeat(8190));
  }

  @Test
  void filesOfAFolderAreAlignedByTheirHeaders() {
    write("in/a.csv", "user,total\n7,1\n");
    write("in/b.tsv", "note\tUser\nhi\t9\n");
    write("people", PEOPLE);
    run("join @in @people --on user")
        .hasHeader("user|total|note|name")
        .hasRows("7|1||Ann; 9||hi|Cy");
  }
}

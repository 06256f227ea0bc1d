package io.hivejoin.cli;

import org.junit.jupiter.api.Test;

class UsersScriptsTest extends CommandLineTest {

  @Test
  void scriptIsSplitAndItsVariablesAreSet() {
    sql(
            "-- one; two\nSET hivevar:m=6;\n/* three; */ SELECT 'a;b -- c' AS s, ${hivevar:n} AS n, ${m} AS m;\n",
            "--hivevar",
            "n=5")
        .hasHeader("s|n|m")
        .hasRows("a;b -- c|5|6");
  }

  @Test
  void valueInQuotesStaysText() {
    String value = "x');DROP TABLE t;--${env:HOME}\\";
    sql("SELECT '${hivevar:v}'", "--hivevar", "v=" + value).hasRows(value);
  }

  @Test
  void unsetVariableIsAWrongCall() {
    sql("SELECT 1;\nSELECT '${hivevar:region}';\n").fails(2, "q.hql:2", "region");
  }

  @Test
  void errorNamesFileAndLineAndNoRowIsPrinted() {
    sql("SELECT 1;\n\nSELECT * FROM nowhere;\n").fails(4, "q.hql:3", "nowhere");
  }

  @Test
  void scriptWithAHeaderIsACommand() {
    run("job data/meals/meals.hql --meals data/meals/meals --from 2024-03-02 --verify")
        .hasHeader("day|meals")
        .hasRows("2024-03-02|58; 2024-03-03|23");
    write("meals", "2024-03-01,1,two,3\n");
    run("job data/meals/meals.hql --meals @meals").fails(3, "meals:1", "two");
  }

  @Test
  void scriptWithoutAHeaderIsNoJob() {
    write("q.hql", "SELECT 1");
    run("job @q.hql").fails(2, "@input");
  }

  @Test
  void timeoutCancelsTheQuery() {
    run("sql --timeout 2s", endlessScript()).fails(4, "timeout of 2s");
    grandparents(CHAIN).hasRows("ann|cy");
  }
}

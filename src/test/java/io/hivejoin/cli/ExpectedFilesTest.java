package io.hivejoin.cli;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a file for {@code --expect} can say. */
class ExpectedFilesTest extends CommandLineTest {
  private static final String EDGES =
      "SELECT '' AS a, ' x ' AS b UNION ALL SELECT NULL, NULL UNION ALL SELECT '# y', 'NULL' UNION ALL SELECT 'a', 'b'";

  @Test
  void resultIsItsOwnExpectation() {
    run("sql -o @e.tsv -e", EDGES).succeeds();
    run("sql --expect @e.tsv -e", EDGES).succeeds();

    write("e.tsv", "a\tb\n\tx\n");
    run("sql --expect @e.tsv -e", "SELECT '' AS a, 'x' AS b").fails(1, "1 missing row");
  }

  @Test
  void rowThatTakesAnothersPlaceIsFound() {
    write("e.csv", "n\n1\n1\n2\n");
    run("sql --expect @e.csv -e", "SELECT EXPLODE(ARRAY(2, 1, 2)) AS n")
        .fails(1, "1 missing row", "1 unexpected row");
  }

  @Test
  void rowOfNullsIsARow() {
    write("v.csv", "id,v\n1,x\n2,\n");
    String join = "join @v.csv @v.csv --on id --how semi --columns left=v --expect @e.csv";
    write("e.csv", "v\nx\n");
    run(join).fails(1, "1 unexpected row");
    write("e.csv", "v\n\nx\n");
    run(join).succeeds();
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"table", "csv2", "tsv2", "dsv", "csv", "tsv"})
  void beelinesOutputIsAnExpectation(String format) {
    String query =
        "SELECT pos AS id, val AS name, IF(pos = 1, NULL, 0.5) AS n FROM (SELECT POSEXPLODE("
            + "SPLIT(CONCAT('it\\'s:5\" nail:', REPEAT('Ann Li:', 120)), ':')) AS (pos, val)) names";
    write("e.txt", run("beeline --outputformat=" + format + " -e", query).succeeds().out());

    run("sql --expect @e.txt -e", query).succeeds();
    write("e.txt", read("e.txt").replace("nail", "mail"));
    run("sql --expect @e.txt -e", query).fails(1, "mail");
  }
}

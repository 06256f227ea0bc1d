package io.hivejoin.cli;

import static java.util.stream.Collectors.joining;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the second run of {@code --verify} must bear. */
class VerifyTest extends CommandLineTest {
  @Test
  void lastDigitsOfADoubleMayDiffer() {
    String function =
        "CREATE TEMPORARY FUNCTION map_joins AS '" + ProofTest.MapJoins.class.getName() + "';\n";
    String query =
        "SELECT n + IF(map_joins(n), %s, 0D) AS x FROM (SELECT EXPLODE(ARRAY(1D)) AS n) t";
    sql(function + query.formatted("1E-12"), "--verify").succeeds().says("verified");
    sql(function + query.formatted("1E-6"), "--verify").fails(1, "1 missing row");
  }

  @Tag("slow")
  @Test
  void shuffleHoldsManyRunsAndRowsLargerThanABlock() {
    write(
        "a.csv",
        "id,size\n"
            + IntStream.range(0, 9000)
                .mapToObj(id -> id % 50 + "," + (id % 3000 == 1 ? 3_000_000 : 9000 + id) + "\n")
                .collect(joining()));
    write("b.csv", "id\n" + IntStream.range(0, 40).mapToObj(id -> id + "\n").collect(joining()));
    run(
            "sql --verify --table @a.csv --table @b.csv -e",
            "SET hive.cbo.enable=false;"
                + " SELECT LENGTH(CONCAT(wide, b.id)) FROM (SELECT id, REPEAT('x', CAST(size AS INT)) AS wide FROM a) w JOIN b ON w.id = b.id")
        .succeeds()
        .says("verified", "7,200 matched");
  }
}

package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.job.Samples;
import io.hivejoin.script.Script;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class BeelineTest extends ChildProcessTest {
  private static final String PLAIN =
      "beeline --silent=true --outputformat=tsv2 --nullemptystring=true ";

  @ParameterizedTest
  @MethodSource("io.hivejoin.job.Samples#names")
  void commandInAScriptsHeaderGivesItsRows(String job) throws Exception {
    String header =
        StringUtils.substringBetween(Script.builtIn(job).text(), "./run.sh beeline", "\n\n");
    String here = Path.of("").toAbsolutePath().toString();
    Outcome outcome =
        call(PLAIN
                + header
                    .replace("\\\n--", "")
                    .replace("$PWD", here)
                    .replace("-f ", "-f " + here + "/"))
            .succeeds();
    assertThat(outcome.out().lines())
        .containsExactlyInAnyOrderElementsOf(Samples.expected(job).lines().toList());
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void tablesLastAndTypedStatementsRunWholeAfterAnInitScript() throws Exception {
    write("f", CHAIN);
    write("init.hql", "SET hivevar:who='张三';\n");
    call("grandparents --family f --into pairs").succeeds();
    Outcome typed =
        finish(
            start("beeline -i init.hql --silent=true --outputformat=tsv2"),
            "SELECT CONCAT(${who}, grandchild)\nFROM pairs;\n");
    assertThat(typed.succeeds().out()).contains("张三ann");
  }

  @Test
  void scriptGetsItsAccountChecksAndValuesAsHiveHasThem() throws Exception {
    String join =
        "FROM (SELECT EXPLODE(ARRAY(1, 907)) AS k) a JOIN (SELECT 1 AS k) b ON a.k = b.k;\n";
    write(
        "q.hql",
        "SELECT DATE '1582-10-10', CAST(0 AS DECIMAL(18, 8)) "
            + join
            + "-- @check b matched\nSELECT 'never' "
            + join);
    Outcome outcome =
        call("beeline --outputformat=tsv2 -f q.hql").says("unmatched keys: 907", "less than 100%");
    assertThat(outcome.status()).isEqualTo(4);
    assertThat(outcome.out()).contains("1582-10-10\t0.00000000").doesNotContain("never\n");
  }

  /** Each way into Beeline has a splitter of its own. */
  @Test
  void scriptIsSplitAsBySql() throws Exception {
    String script =
        """
        SET hivevar:u=a--b;
        SET hivevar:v=it's; -- a; comment
        /* it's; */ SELECT '${u}' AS `a;'--b`, "${v}" AS v, '\\\\' AS w, -- it's
          HEX('x;

          # y\t-- z\uFDD0') AS z; SELECT 1 /* ; */ - -1 AS n
        """;
    write("q.hql", script);
    String rows = run("sql @q.hql").succeeds().out().replaceAll("\n+", "\n");
    assertThat(rows).contains("a--b\tit's\t\\\t783B0A0A20202320790", "n\n2\n");
    write("all.hql", script + ";\n!run q.hql\nSET hivevar:f=q;\nsource ${hivevar:f}.hql;\n");
    assertThat(call(PLAIN + "-i q.hql -f all.hql").succeeds().out().replaceAll("\n+", "\n"))
        .isEqualTo(rows.repeat(4));
    assertThat(call(PLAIN + "-e", script).succeeds().out()).isEqualTo(rows);
  }

  @Test
  void failureToStartIsAFailure() throws Exception {
    write("bad.hql", "SELECT * FROM nowhere;\n");
    write("good.hql", "SELECT 'ran';\n");
    call(PLAIN + "-i bad.hql -f good.hql").fails(4, "nowhere");
    Outcome refused =
        call(PLAIN + "-f good.hql -u jdbc:hive2://127.0.0.1:" + closedPort() + "/;password=sesame")
            .fails(4, "cannot connect");
    assertThat(refused.err()).doesNotContain("sesame");
  }

  static int closedPort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}

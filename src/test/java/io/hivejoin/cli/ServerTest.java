package io.hivejoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.engine.Functions;
import io.hivejoin.engine.server.ServerProcess;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Result;
import io.hivejoin.job.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;

/** One server in another process serves all tests, and the last one kills it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ServerTest extends ChildProcessTest {
  private static String url;

  @BeforeAll
  static void startServer() throws Exception {
    System.setProperty("hivejoin.home", home().toString());
    url =
        finish(child(Main.class, List.of("server", "start")).start(), "").succeeds().out().strip();
  }

  @AfterAll
  static void stopServer() {
    ServerProcess.stop();
    System.clearProperty("hivejoin.home");
  }

  private static String state(String name) throws IOException {
    return StringUtils.substringBetween(
        Files.readString(home().resolve("server/state.properties")), name + "=", "\n");
  }

  @Test
  void statusPrintsALoopbackUrlAlone() {
    assertThat(run("server status").succeeds().out())
        .isEqualTo(url + "\n")
        .matches("jdbc:hive2://127\\.0\\.0\\.1:\\d+/default\n");
  }

  @Test
  void onlyItsOwnerHasThePasswordOrTheScratchFolder() throws IOException {
    Outcome refused =
        grandparents(CHAIN, "--url", url + ";password=guessed").fails(4, "HIVEJOIN_PASSWORD");
    assertThat(refused.err()).doesNotContain("guessed");
    for (Path path :
        List.of(
            home().resolve("server/state.properties"),
            home().resolve("server"),
            inScratch("hivejoin-scratch").get(0))) {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
          .endsWith("------");
    }
  }

  @Test
  void severalClientsGetTheirRowsAtOnce() {
    Samples.names().stream()
        .map(
            job ->
                CompletableFuture.runAsync(
                    () -> {
                      try (Hivejoin hive = Hivejoin.at(url);
                          Result result = hive.run(Samples.job(job))) {
                        Uncheck.run(() -> Samples.assertRowsOf(job, result));
                      }
                    },
                    task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  @Test
  void survivesFailedAndCancelledQueriesAndKeepsNothingOfThem() throws Exception {
    grandparents(CHAIN + "dee\n", "--url", url).fails(3, "family.txt:3");
    run("sql --timeout 3s --url", url, endlessScript()).fails(4, "timeout");
    grandparents(CHAIN, "--url", url, "--verify").hasRows("ann|cy");
    await(() -> inScratch("_tez_session_dir/").isEmpty());
  }

  @Test
  @Tag("slow")
  @EnabledOnJre(JRE.JAVA_17)
  void survivesTasksThatIgnoreACancellationOrFillTheHeap() throws Exception {
    String endless =
        " FROM (SELECT POSEXPLODE(SPLIT(SPACE(100000), ' ')) AS (a, x)) l"
            + " LATERAL VIEW POSEXPLODE(SPLIT(SPACE(100000), ' ')) r AS b, y";
    write("busy.hql", "SELECT SUM(HASH(a, b))" + endless);
    write("greedy.hql", "SELECT SIZE(COLLECT_LIST(CONCAT(a, '-', b)))" + endless);
    run("sql @busy.hql --timeout 6s --url", url).fails(4, "timeout");
    run("sql @greedy.hql --timeout 90s --url", url).fails(4, "out of memory");
    ProcessHandle server = ProcessHandle.of(Long.parseLong(state("pid"))).orElseThrow();
    await(
        () -> {
          Duration before = server.info().totalCpuDuration().orElseThrow();
          Thread.sleep(1000);
          return server.info().totalCpuDuration().orElseThrow().minus(before).toMillis() < 100;
        });
    grandparents(CHAIN, "--url", url).hasRows("ann|cy");
  }

  @Test
  @Tag("slow")
  void runsATestThatMergesAndKeepsNothingOfIt() {
    write(
        "tables.hql",
        "CREATE DATABASE bank; CREATE TRANSACTIONAL TABLE bank.balance (id INT, n INT) STORED AS ORC");
    for (String test : List.of("tests/one/", "tests/two/")) {
      write(test + "given/bank.balance.csv", "id,n\n1,10\n");
      write(test + "given/payment.csv", "id INT,n INT\n1,5\n2,7\n");
      write(
          test + "run.hql",
          """
          MERGE INTO bank.balance b USING payment p ON b.id = p.id
          WHEN MATCHED THEN UPDATE SET n = b.n + p.n WHEN NOT MATCHED THEN INSERT VALUES (p.id, p.n)""");
      write(test + "expect/bank.balance.csv", "id,n\n1,15\n2,7\n");
    }
    run("test @tests --setup @tables.hql --url", url)
        .succeeds()
        .says("join balance: no test gave it a repeated key or a NULL key");
    assertThat(run("sql --url", url, "-e", "SHOW DATABASES").succeeds().out())
        .doesNotContain("bank", "hivejoin_test");
  }

  @Test
  void beelineSeesWhatARunKept() throws Exception {
    teachers("bob\t7\n", "7\tLi\n", "--into", "pairs").succeeds();
    grandparents(CHAIN, "--into", "default.pairs", "--force").succeeds();
    call(
            "beeline --silent=true --outputformat=tsv2 -e",
            "SELECT hj_loose(UPPER(grandchild)) AS who FROM pairs")
        .hasRows("ann");
  }

  @Test
  void serverOfAnotherBuildIsNamedWithTheRemedy() throws IOException {
    Path state = home().resolve("server/state.properties");
    String current = Files.readString(state);
    String remedy = "./run.sh server stop && ./run.sh server start";
    try {
      // Version 0.1.0 did not note its build.
      for (String line : List.of("build=other", "")) {
        Files.writeString(state, current.replace("build=" + state("build"), line));
        run("server status").fails(4, remedy);
        run("server start").fails(4, remedy);
        grandparents(CHAIN, "--url", url).fails(4, remedy);
        grandparents(CHAIN, "--into", "unmade").fails(4, remedy);
        Files.writeString(state, current);
      }
    } finally {
      Files.writeString(state, current);
    }
  }

  @Test
  void keptTablesAreJoinedPublishedByPartitionAndSafeFromAFailedRun() {
    write("a.csv", "id,n\n1,5\n");
    write("b.csv", "id,n\n2,6\n");
    write("bad.csv", "id,n\n3,7\n4,8,9\n");
    for (String day : List.of("mon", "tue")) {
      run("sql --table @a.csv --into nights --partition dt=" + day + " -e", "SELECT * FROM a")
          .succeeds();
    }
    run("sql --table @b.csv --into nights --partition dt=tue --force -e", "SELECT * FROM b")
        .succeeds();
    run(
            "sql --kept --table @bad.csv -e",
            "INSERT OVERWRITE TABLE nights PARTITION (dt = 'tue') SELECT * FROM bad")
        .fails(3, "bad.csv:3");
    run(
            "sql --kept --verify --table @a.csv -e",
            "INSERT INTO nights PARTITION (dt = 'wed') SELECT * FROM a")
        .succeeds();
    run(
            "sql --kept --table @a.csv -e",
            "SELECT dt, nights.id, a.n FROM nights LEFT JOIN a USING (id)")
        .hasRows("mon|1|5; tue|2|; wed|1|5");
  }

  @Test
  void keptTableIsASideAndKeepsNestedTypes() {
    write("crm.csv", "id,name\n007,Ann\n9,Cy\n");
    run("sql --into erp --report @r.json -e", "SELECT 7 AS id, ARRAY(10, 20) AS sums").succeeds();
    run("join @crm.csv table:erp --on id --loose")
        .hasRows("007|Ann|[10,20]")
        .says("table:erp: 1 record");
    run("sql --table sold=table:default.erp -e", "SELECT sums[1] FROM sold").hasRows("20");
    run("diff @crm.csv table:nowhere --on id").fails(3, "table:nowhere: there is no such table");
  }

  @Test
  void intoIsResolvedBeforeAUseAndNeverReplacesAnInput() {
    write("in/p.csv", "id\n1\n");
    sql(
            "CREATE DATABASE sales; CREATE TABLE sales.totals AS SELECT 'precious' AS v; CREATE TABLE over_input (v STRING) LOCATION '<here>/in'",
            "--kept")
        .succeeds();
    sql("USE sales; SELECT 'new' AS v", "--into", "totals", "--force").succeeds();
    sql("SELECT v FROM sales.totals UNION ALL SELECT v FROM totals", "--kept")
        .hasRows("precious; new");
    run("join @in @in --on id --into over_input --force").fails(2, "--into");
  }

  /** Hive's parser must not need the options that embedded Hive does. */
  @Test
  void programForHivesDriverGetsAnAccountOnPlainJava() throws Exception {
    ProcessBuilder plain =
        child(JdbcProgram.class, List.of(url.replace("jdbc:", "jdbc:hivejoin:")));
    plain.command().removeIf(word -> word.endsWith("java.options"));
    assertThat(finish(plain.start(), "").succeeds().out())
        .contains("x.a", "1 matched, 0 unmatched");
  }

  static final class JdbcProgram {
    public static void main(String[] args) throws SQLException {
      try (Connection connection = DriverManager.getConnection(args[0]);
          Statement statement = connection.createStatement()) {
        statement.execute("CREATE TEMPORARY TABLE t (a INT) TBLPROPERTIES ('b' = 'c')");
        statement.execute("INSERT INTO t VALUES (1)");
        System.out.println(
            statement
                .executeQuery("SELECT * FROM t x JOIN t y ON x.a = y.a")
                .getMetaData()
                .getColumnLabel(1));
        System.out.println(statement.getWarnings().getMessage());
      }
    }
  }

  @Test
  void installedFunctionsAreUsed() throws Exception {
    Path jar = write("udf.jar", Functions.openJar().readAllBytes());
    write("create.hql", "CREATE DATABASE installed;\nUSE installed;\n");
    run("sql @create.hql hql/install.hql --hivevar jar=" + jar.toUri(), "--url", url).succeeds();
    write("q.hql", "DESCRIBE FUNCTION EXTENDED installed.hj_field");
    String installed = url.replace("/default", "/installed");
    assertThat(run("sql @q.hql --url", installed).succeeds().out()).contains("PERSISTENT");
    grandparents(CHAIN, "--url", installed).hasRows("ann|cy");
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void killedServerIsReportedAndItsStateEndsNoOtherProcess() throws Exception {
    await(() -> inScratch("_tez_session_dir/").isEmpty());
    String pid = state("pid");
    String script = endlessScript();
    CompletableFuture<Outcome> client =
        CompletableFuture.supplyAsync(() -> run("sql --url", url, script));
    await(() -> !inScratch("_tez_session_dir/").isEmpty());
    ProcessHandle.of(Long.parseLong(pid)).orElseThrow().destroyForcibly();
    client.get().fails(4, "connection to Hive was lost");
    grandparents(CHAIN, "--url", url).fails(4, "cannot connect", "server start");

    Process bystander = new ProcessBuilder("sleep", "60").start();
    try {
      Path state = home().resolve("server/state.properties");
      Files.writeString(
          state, Files.readString(state).replace("pid=" + pid, "pid=" + bystander.pid()));
      run("server stop").succeeds().says("No server runs");
      assertThat(bystander.isAlive()).isTrue();
    } finally {
      bystander.destroy();
    }
  }
}

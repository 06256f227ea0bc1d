package io.hivejoin.cluster;

import static io.hivejoin.cluster.MiniCluster.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.job.Result;
import io.hivejoin.job.RunOptions;
import io.hivejoin.job.Samples;
import io.hivejoin.job.ScriptJob;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivilegedExceptionAction;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * An ordinary user on a cluster with Kerberos, TLS, {@code doAs} and SQL-standard authorization,
 * whose administrator has only run {@code install.hql}.
 */
class SecuredServerTest {
  private static final String SHOP =
      """
      SET ROLE ADMIN;
      CREATE DATABASE shop;
      CREATE EXTERNAL TABLE shop.students (name STRING, course INT)
        ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '/user/admin/students';
      CREATE VIEW shop.seniors AS SELECT name, course FROM shop.students WHERE course > 1;
      CREATE VIEW shop.mates AS SELECT a.name
        FROM shop.students a
        JOIN shop.students b ON a.course = b.course AND a.name <> b.name;
      GRANT SELECT ON shop.seniors TO USER alice;
      GRANT SELECT ON shop.mates TO USER alice;
      """;

  private static Path folder;
  private static SecuredCluster secured;
  private static Realm realm;
  private static MiniCluster cluster;
  private static String data;
  private static Client alice;
  private static UserGroupInformation aliceHere;
  private static Connection connection;
  private static Client.Call beforeInstalling;
  private static Client.Call beelineBeforeInstalling;

  @BeforeAll
  static void start(@TempDir Path temporary) throws Exception {
    folder = temporary;
    secured = new SecuredCluster(folder, true);
    realm = secured.realm;
    cluster = secured.cluster;
    alice = secured.alice;
    cluster.files().copyFromLocalFile(at("data"), at("/data"));
    data = cluster.files().getUri() + "/data/";
    beforeInstalling = alice.run("grandparents", "--family", data + "grandparents/family");
    beelineBeforeInstalling =
        alice.run(
            "beeline",
            "--strict",
            "-e",
            "SELECT 1 FROM (SELECT 1 AS k) a JOIN (SELECT 1 AS k) b ON a.k = b.k");
    secured.install();
    makeShop();
    aliceHere =
        UserGroupInformation.getUGIFromTicketCache(alice.environment().get("KRB5CCNAME"), "alice");
    // One session, so that Tez's master and containers start once.
    connection = asAlice(() -> DriverManager.getConnection(ours(realm.binaryUrl("default"))));
  }

  private static void makeShop() throws Exception {
    try (OutputStream out = cluster.files().create(at("/user/admin/students/all"))) {
      out.write("ann,1\nbo,2\ncy,2\ndee,3\n".getBytes(StandardCharsets.UTF_8));
    }
    cluster.files().setOwner(at("/user/admin/students"), "admin", null);
    cluster.files().setOwner(at("/user/admin/students/all"), "admin", null);
    secured
        .admin
        .run("beeline", "-f", Files.writeString(folder.resolve("shop.hql"), SHOP).toString())
        .succeeds();
  }

  @AfterAll
  static void stop() throws SQLException {
    try {
      connection.close();
    } finally {
      secured.close();
    }
  }

  @AfterEach
  void tasksRanAsAliceAndNoScratchIsLeft() throws IOException {
    assertThat(cluster.applications()).doesNotContain("hive");
    assertThat(cluster.files().globStatus(at("/tmp/hivejoin-*"))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("io.hivejoin.job.Samples#names")
  void jobGivesItsRows(String name) throws Exception {
    ScriptJob job = Job.named(name);
    job.header().inputs().forEach(input -> job.with(input, data + name + "/" + input));
    try (Result result = run(job, new RunOptions())) {
      Samples.assertRowsOf(name, result);
    }
    assertThat(cluster.applications()).contains("alice");
  }

  @Test
  void ancestors() throws Exception {
    try (Result result = run(Job.ancestors(data + "ancestors/family"), new RunOptions())) {
      Samples.assertRowsOf("ancestors", result);
    }
  }

  @Test
  void diff() throws Exception {
    Path older = Files.writeString(folder.resolve("old.csv"), "sku,price\na,1\nb,2\nc,3\n");
    Path newer = Files.writeString(folder.resolve("new.csv"), "sku,price\na,1\nb,5\nd,4\n");
    try (Result result =
        run(Job.diff(older.toString(), newer.toString()).on("sku"), new RunOptions())) {
      assertThat(result.rows().stream().map(row -> row.get(0) + " " + row.get(1)))
          .containsExactlyInAnyOrder("changed b", "removed c", "added d");
    }
  }

  @Test
  void resultsAreKeptInATableAndItsPartitions() throws Exception {
    RunOptions into = new RunOptions().into("daily").partition("dt", "mon").force();
    for (int number : List.of(1, 2)) {
      run(Job.sql().statements("SELECT " + number + " AS n"), into).close();
    }
    assertThat(asAlice(() -> firstColumn("SELECT n FROM daily WHERE dt = 'mon'")))
        .containsExactly("2");
  }

  /** The server refuses the setting that turns splitting off. */
  @Test
  void quotedLineBreakInASplitFile() throws Exception {
    String filler = ("1," + "x".repeat(999) + "\n").repeat(3000);
    try (OutputStream out =
        asAlice(
            () ->
                at(data).getFileSystem(new Configuration()).create(at("/user/alice/notes/all")))) {
      out.write(
          ("n,note\n" + filler + filler + "2,\"a\nb\"\n" + filler)
              .getBytes(StandardCharsets.UTF_8));
    }
    String minimum = "SET mapreduce.input.fileinputformat.split.minsize";
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "CREATE TEMPORARY EXTERNAL TABLE notes (n INT, note STRING) ${hivevar:hj_text} LOCATION '/user/alice/notes'");
      assertThat(firstColumn("SELECT SUM(n) FROM notes")).containsExactly("9002");
      assertThat(firstColumn(minimum).get(0)).endsWith("=" + Long.MAX_VALUE);
      statement.execute(minimum + "=1");
    }
  }

  @Test
  void sqlOnViewsOfAnotherOwnerGetsItsAccountAndChecks() throws Exception {
    Job job =
        Job.sql()
            .statements(
                """
                USE shop;
                SELECT s.name FROM seniors s JOIN (SELECT 2 AS course) c ON s.course = c.course;
                SELECT COUNT(*) FROM mates""");
    try (Result result = run(job, new RunOptions().sort())) {
      assertThat(result.rows()).containsExactly(List.of("2"));
      assertThat(result.account().steps()).extracting(Account.Step::unmatched).containsExactly(1L);
      assertThat(result.account().notAccounted())
          .extracting(Account.Unaccounted::join)
          .containsExactly("mates");
    } finally {
      connection.setSchema("default");
    }
  }

  @Test
  void driverGivesTheAccountAndFailsACheck() {
    assertThatThrownBy(
            () ->
                firstColumn(
                    "/* @check b unique */ SELECT a.name FROM shop.seniors a JOIN shop.seniors b ON a.course = b.course"))
        .isInstanceOfSatisfying(
            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("23000"))
        .hasMessageContaining("is not unique; repeated keys added 2");
  }

  @Test
  void joinOverHttpShowsNoSecret() throws Exception {
    Path report = folder.resolve("report.json");
    Client.Call call =
        alice
            .with("HIVEJOIN_URL", realm.httpUrl("default"))
            .with("HIVEJOIN_PASSWORD", Realm.USER_PASSWORD)
            .run(
                "join",
                data + "teachers/student",
                "data/teachers/teacher",
                "--on",
                "2=1",
                "--report",
                report.toString(),
                "--verbose")
            .succeeds();
    assertThat(call.out()).contains("xyy\t2\tld");
    assertThat(call.processes()).anyMatch(line -> line.contains("TezChild"));
    assertHasNoSecret(call.out() + call.err() + call.processes() + Files.readString(report));
  }

  @Test
  void strictBeelineInADatabaseOfAnotherOwner() throws Exception {
    Client.Call call =
        alice
            .with("HIVEJOIN_URL", realm.httpUrl("shop"))
            .run(
                "beeline",
                "--strict",
                "-e",
                "SELECT s.name FROM seniors s JOIN (SELECT 2 AS course) c ON s.course = c.course")
            .fails(4, "2 matched, 1 unmatched", "strict");
    assertHasNoSecret(call.out() + call.err() + call.processes());
  }

  @Test
  void refusalNamesTheMissingRight() {
    beforeInstalling.fails(4, "CREATEFUNCTION", "ADMIN PRIVILEGE", "hql/install.hql");
    beelineBeforeInstalling.fails(4, "Connected to", "not accounted", "ADMIN PRIVILEGE");
    Map.of(
            "SELECT * FROM shop.students",
                "SELECT] on Object [type=TABLE_OR_VIEW, name=shop.students]",
            "CREATE TEMPORARY TABLE shop.t (n INT)", "needs a database that you own",
            "SET hivejoin.split.size=9", "Cannot modify hivejoin.split.size at runtime",
            "SET hive.exec.scratchdir=/x", "confwhitelist.append")
        .forEach(
            (statement, phrase) ->
                assertThatThrownBy(() -> run(Job.sql().statements(statement), new RunOptions()))
                    .isInstanceOf(RunFailedException.class)
                    .hasMessageContaining(phrase));
  }

  @Test
  void scratchThatReadsAsAPatternIsRefused() {
    assertThatThrownBy(
            () -> run(Job.sql().statements("SELECT 1"), new RunOptions().scratch(data + "a[1]")))
        .isInstanceOf(WrongCallException.class)
        .hasMessageContaining("for a pattern");
  }

  @Test
  void failedLoginSaysWhatIsMissing() throws Exception {
    Client withoutTicket = alice.with("KRB5CCNAME", folder.resolve("none").toString());
    refuses(withoutTicket, realm.binaryUrl("default"), "kinit");
    refuses(withoutTicket, realm.httpUrl("default"), "kinit");
    refuses(alice, realm.binaryUrl("default").replaceAll(";principal=[^;]*", ""), ";principal=");
    refuses(alice, realm.binaryUrl("default") + "-mistyped", "trustStorePassword");
  }

  private static void refuses(Client client, String url, String advice) throws Exception {
    assertHasNoSecret(
        client
            .with("HIVEJOIN_URL", url)
            .run("sql", "-e", "SELECT 1", "--verbose")
            .fails(4, advice)
            .err());
  }

  /** In Base64, a Kerberos token starts with YII. The cookie of HTTP does as well as a ticket. */
  private static void assertHasNoSecret(String text) {
    assertThat(text)
        .doesNotContain(Realm.STORE_PASSWORD, Realm.USER_PASSWORD, "hive.server2.auth=")
        .doesNotContainPattern("YII[A-Za-z0-9+/]{40}");
  }

  private static Result run(Job job, RunOptions options) throws Exception {
    return asAlice(() -> Hivejoin.on(connection).run(job, options));
  }

  private static List<String> firstColumn(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }

  private static <T> T asAlice(PrivilegedExceptionAction<T> action) throws Exception {
    return aliceHere.doAs(action);
  }

  private static String ours(String url) {
    return url.replace("jdbc:", "jdbc:hivejoin:");
  }
}

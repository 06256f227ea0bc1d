package io.hivejoin.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.error.BadInputException;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.job.JoinJob;
import io.hivejoin.job.Result;
import io.hivejoin.job.RunOptions;
import io.hivejoin.job.Samples;
import io.hivejoin.job.ScriptJob;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The jobs on {@code hdfs://} files in real Tez containers, with the UDF jar added by the runner.
 */
class YarnTest {
  private static MiniCluster cluster;
  private static Connection connection;
  private static String data;
  private static java.nio.file.Path folder;

  @BeforeAll
  static void start(@TempDir java.nio.file.Path folder) throws Exception {
    YarnTest.folder = folder;
    cluster = new MiniCluster(folder, 2, Map.of());
    // Hive 4.0.1 fails every statement that writes, unless a session turns this off.
    cluster.startServer(Map.of("tez.am.speculation.enabled", "true"));
    cluster.files().copyFromLocalFile(new Path("data"), new Path("/data"));
    data = cluster.files().getUri() + "/data/";
    // One session, so that Tez's master and containers start once.
    connection = DriverManager.getConnection(MiniCluster.URL, System.getProperty("user.name"), "");
  }

  @AfterAll
  static void stop() throws SQLException {
    try {
      connection.close();
    } finally {
      cluster.close();
    }
  }

  @AfterEach
  void containersRanAndNoScratchIsLeft() throws IOException {
    assertThat(cluster.applications()).isNotEmpty();
    assertThat(cluster.files().globStatus(new Path("/tmp/hivejoin-*"))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("io.hivejoin.job.Samples#names")
  void jobGivesItsRows(String name) throws IOException {
    ScriptJob job = Job.named(name);
    job.header().inputs().forEach(input -> job.with(input, data + name + "/" + input));
    try (Result result = Hivejoin.on(connection).run(job)) {
      Samples.assertRowsOf(name, result);
      assertThat(result.account().hints()).isNotEmpty().allMatch(Account.Hint::held);
    }
    assertThat(
            cluster.files().globStatus(new Path("/tmp/hive/*/_tez_session_dir/*/hivejoin-udf.jar")))
        .as("the session's own copy, for the containers of later runs")
        .isNotEmpty();
  }

  @Test
  void joinCopiesALocalInputAndWritesToHdfs() throws IOException {
    Job job =
        Job.join(data + "teachers/student/student.txt", "data/teachers/teacher")
            .on("2", "1")
            .how(JoinJob.How.RIGHT);
    try (Hivejoin hive = Hivejoin.at(MiniCluster.URL)) {
      hive.run(job, new RunOptions().output(data + "out.csv").sort()).close();
    }
    try (InputStream written = cluster.files().open(new Path(data + "out.csv"))) {
      assertThat(written)
          .asString(UTF_8)
          .isEqualTo("c1,c2,c2_right\nlf,3,cy\nxd,1,cy\nxyy,2,ld\nzz,3,cy\n,4,ld\n");
    }
  }

  @Test
  void plainQueryOverTypedTablesGetsItsAccount() {
    Job job =
        Job.sql()
            .table("docs/examples/orders.csv")
            .with("folder", data + "teachers/teacher")
            .statements(
                """
                CREATE TEMPORARY EXTERNAL TABLE teacher (course INT, name STRING) ${hivevar:hj_text} LOCATION '${folder}';
                SELECT SUM(total) FROM orders JOIN teacher ON `order` = course AND name = 'ld'""");
    try (Result result = Hivejoin.on(connection).run(job)) {
      assertThat(result.rows()).containsExactly(List.of("134.00"));
      assertThat(result.account().steps().get(0).unmatched()).isEqualTo(2);
    }
  }

  @Test
  void badRecordIsReportedWithItsLine() throws IOException {
    try (OutputStream out = cluster.files().create(new Path("/bad.txt"))) {
      out.write("a,b\nb,c\nd\n".getBytes(UTF_8));
    }
    Job job = Job.named("grandparents").with("family", cluster.files().getUri() + "/bad.txt");
    assertThatThrownBy(() -> Hivejoin.on(connection).run(job))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("bad.txt:3");
  }

  /** Together they pass the 100 MB that Thrift takes in one message. */
  @Test
  void wideRowsComeThroughEveryInterface() throws Exception {
    String row = "x".repeat(12_000);
    int count = 10_000;
    try (OutputStream out = cluster.files().create(new Path("/wide/rows"))) {
      for (int written = 0; written < count; written++) {
        out.write((row + "\n").getBytes(UTF_8));
      }
    }
    String table = "CREATE EXTERNAL TABLE wide (s STRING) LOCATION '/wide';";
    // The rows of the second query are fetched, since no INSERT can be made of it.
    String queries =
        "SELECT s FROM wide; FROM wide SELECT s UNION ALL FROM wide SELECT s WHERE s = ''";
    try (Result result = Hivejoin.on(connection).run(Job.sql().statements(table + queries))) {
      assertThat(result.account().written()).isEqualTo(2L * count);
    }

    String direct = "SET hive.fetch.task.conversion=more";
    try (Connection ours = DriverManager.getConnection("jdbc:hivejoin:hive2://localhost:10000");
        Statement statement = ours.createStatement()) {
      statement.execute(direct);
      statement.setFetchSize(count);
      int whole = 0;
      for (ResultSet rows = statement.executeQuery("SELECT s FROM wide"); rows.next(); ) {
        whole += rows.getString(1).equals(row) ? 1 : 0;
      }
      assertThat(whole).isEqualTo(count);
    }

    Client.Call beeline =
        Client.of(cluster, folder, MiniCluster.URL)
            .run("beeline", "--outputformat=tsv2", "-e", direct, "-e", "SELECT s FROM wide");
    assertThat(beeline.succeeds().out().lines().filter(row::equals).count()).isEqualTo(count);
  }
}

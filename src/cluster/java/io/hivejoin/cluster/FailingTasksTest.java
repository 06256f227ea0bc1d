package io.hivejoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.cluster.Fault.Moment;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.RunOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks that run twice give the rows, rejects and account of tasks that run once. */
class FailingTasksTest {
  private static final Map<String, String> SEVERAL_TASKS =
      Map.of(
          "hivejoin.split.size",
          "40000",
          "tez.grouping.min-size",
          "1000",
          "tez.grouping.max-size",
          "20000");

  private static MiniCluster cluster;
  private static Path faults;
  private static Orders orders;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    faults = Files.createDirectory(folder.resolve("faults"));
    orders = new Orders(folder);
    Map<String, String> settings = new HashMap<>(Fault.settings(faults));
    // Hive refuses to write if it sees speculation, and init.hql turns that off. So here only Tez's
    // master knows the value, and no session can change it.
    settings.put("tez.am.speculation.enabled", "${speculates}");
    settings.put("hive.conf.locked.list", "tez.am.speculation.enabled");
    settings.put("tez.am.legacy.speculative.single.task.vertex.timeout", "8000");
    cluster = new MiniCluster(folder, 2, Map.of("fs.hdfs.impl", Fault.OnHdfs.class.getName()));
    cluster.startServerWithAuxlib(settings);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @AfterEach
  void everyFaultStruck() {
    assertThat(faults).isEmptyDirectory();
  }

  @Test
  void failedTasksOfAMapJoin() throws Exception {
    Fault.FAILURE.arm(faults, Moment.values());
    join(SEVERAL_TASKS, new RunOptions());
    assertThat(cluster.endedAttempts())
        .filteredOn(
            attempt -> attempt.contains("status=FAILED") && attempt.contains("FRAMEWORK_ERROR"))
        .hasSize(Moment.values().length);
  }

  @Test
  void killedContainersOfAShuffleJoin() throws Exception {
    Fault.KILL.arm(faults, Moment.values());
    join(SEVERAL_TASKS, new RunOptions().mapJoinLimit(1));
    assertThat(cluster.endedAttempts())
        .filteredOn(attempt -> attempt.contains("CONTAINER_EXITED"))
        .hasSize(Moment.values().length)
        .anyMatch(attempt -> attempt.contains("vertexName=Reducer"));
  }

  /** The first attempt never ends, so only a second one beside it can end the query. */
  @Test
  void speculativeAttempt() throws Exception {
    Fault.STALL.arm(faults, Moment.AFTER_ITS_ROWS);
    join(Map.of("tez.am.launch.cluster-default.cmd-opts", "-Dspeculates=true"), new RunOptions());
    assertThat(cluster.endedAttempts())
        .anyMatch(attempt -> attempt.contains("EFFECTIVE_SPECULATION"));
  }

  private static void join(Map<String, String> settings, RunOptions options) throws Exception {
    Properties given = new Properties();
    given.setProperty("user", System.getProperty("user.name"));
    settings.forEach((name, value) -> given.setProperty("hiveconf:" + name, value));
    try (Connection connection = DriverManager.getConnection(MiniCluster.URL, given);
        Statement statement = connection.createStatement()) {
      orders.joinOn(Hivejoin.on(connection), options);
      assertThat(statement.executeQuery("LIST JARS").next()).as("a jar was added").isFalse();
    }
  }
}

package io.hivejoin.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/** Two nodes of HDFS and YARN, behind a stock HiveServer2 that has none of hivejoin's classes. */
final class MiniCluster implements AutoCloseable {
  static final String URL = "jdbc:hive2://127.0.0.1:10000/default";

  private final Path folder;
  private final MiniDFSCluster hdfs;
  private final MiniYARNCluster yarn = new MiniYARNCluster("hivejoin", 2, 1, 1);
  private final String jars =
      Stream.of(System.getProperty("java.class.path").split(":"))
          .filter(entry -> entry.endsWith(".jar"))
          .collect(joining(":"));

  MiniCluster(Path folder) throws Exception {
    this.folder = folder;
    Configuration conf = new YarnConfiguration();
    hdfs =
        new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).numDataNodes(2).build();
    hdfs.waitActive();
    Map.of(
            "yarn.nodemanager.aux-services", "mapreduce_shuffle",
            "yarn.nodemanager.aux-services.mapreduce_shuffle.class",
                "org.apache.hadoop.mapred.ShuffleHandler",
            "mapreduce.shuffle.port", "0",
            "yarn.nodemanager.pmem-check-enabled", "false",
            "yarn.nodemanager.vmem-check-enabled", "false",
            "yarn.nodemanager.disk-health-checker.enable", "false",
            "yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100",
            "yarn.scheduler.capacity.maximum-am-resource-percent", "0.5",
            "yarn.minicluster.yarn.nodemanager.resource.memory-mb", "2048")
        .forEach(conf::set);
    yarn.init(conf);
    yarn.start();
    yarn.waitForNodeManagersToConnect(60_000);
    startServer();
  }

  private void startServer() throws Exception {
    Path options = Path.of("src/main/launcher/java.options").toAbsolutePath();
    String quickJava =
        "-Xmx700m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC "
            + String.join(" ", Files.readAllLines(options));
    Configuration site = new Configuration(false);
    site.set("fs.defaultFS", files().getUri().toString());
    yarn.getConfig().getValByRegex("^yarn\\.resourcemanager\\..*address$").forEach(site::set);
    Properties settings = new Properties();
    try (InputStream in = MiniCluster.class.getResourceAsStream("/cluster.properties")) {
      settings.load(in);
    }
    settings
        .stringPropertyNames()
        .forEach(
            name ->
                site.set(
                    name,
                    settings
                        .getProperty(name)
                        .replace("<folder>", folder.toString())
                        .replace("<java>", quickJava)
                        .replace("<jars>", jars)));
    for (String file : List.of("core-site.xml", "yarn-site.xml", "tez-site.xml", "hive-site.xml")) {
      try (OutputStream out = Files.newOutputStream(folder.resolve(file))) {
        site.writeXml(out);
      }
    }
    Process server =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + options,
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                folder + ":" + jars,
                "org.apache.hive.service.server.HiveServer2")
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(new File("target/cluster-server.log"))
            .start();
    while (!listens()) {
      assertThat(server.isAlive()).as("the server runs; see target/cluster-server.log").isTrue();
      Thread.sleep(200);
    }
  }

  private static boolean listens() {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), 10000)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  FileSystem files() throws IOException {
    return hdfs.getFileSystem();
  }

  /** Returns how many applications YARN has run. */
  int applications() {
    return yarn.getResourceManager().getRMContext().getRMApps().size();
  }

  /** Tez's master would outlive the cluster. */
  @Override
  public void close() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    yarn.stop();
    hdfs.shutdown();
  }
}

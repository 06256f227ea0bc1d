package io.hivejoin.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Maps;
import io.hivejoin.engine.Functions;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/** HDFS and YARN, behind a stock HiveServer2 that has none of hivejoin's classes. */
final class MiniCluster implements AutoCloseable {
  static final String URL = "jdbc:hive2://localhost:10000/default";
  static final Path JAVA_OPTIONS = Path.of("src/main/launcher/java.options").toAbsolutePath();
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  private static final int MEGABYTES = 4096;

  private final Path folder;
  private final MiniDFSCluster hdfs;
  private final MiniYARNCluster yarn;
  private final List<String> classPath = new ArrayList<>();
  private final List<String> javaOptions =
      new ArrayList<>(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));

  /** Takes the settings that daemons, the server, tasks and clients all have. */
  MiniCluster(Path folder, int nodes, Map<String, String> shared) throws Exception {
    requireOnlyLoopback();
    this.folder = folder;
    Configuration conf = new YarnConfiguration();
    shared.forEach(conf::set);
    // The daemons share this process with tests, which are no tasks and get no faults.
    conf.unset("fs.hdfs.impl");
    hdfs =
        new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile())
            .numDataNodes(nodes)
            .build();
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
            "yarn.minicluster.yarn.nodemanager.resource.memory-mb",
                String.valueOf(MEGABYTES / nodes))
        .forEach(conf::set);
    yarn = new MiniYARNCluster("hivejoin", nodes, 1, 1);
    yarn.init(conf);
    yarn.start();
    yarn.waitForNodeManagersToConnect(60_000);

    Map<String, String> site = new HashMap<>(shared);
    site.put("fs.defaultFS", files().getUri().toString());
    site.putAll(yarn.getConfig().getValByRegex("^yarn\\.resourcemanager\\..*address$"));
    write(site, confFolder(), "core-site.xml", "yarn-site.xml");
    classPath.add(confFolder().toString());
    classPath.add(placeOf(MiniCluster.class));
    // The AWS SDK is so large that it slows the start of each process.
    Stream.of(System.getProperty("java.class.path").split(":"))
        .filter(
            entry -> entry.endsWith(".jar") && !entry.contains("-aws-") && !entry.contains("/aws-"))
        .forEach(classPath::add);
    javaOptions.addAll(Files.readAllLines(JAVA_OPTIONS));
  }

  static void requireOnlyLoopback() throws IOException {
    for (NetworkInterface network : Collections.list(NetworkInterface.getNetworkInterfaces())) {
      assertThat(network.isLoopback()).as("only loopback is there; run .ci/cluster").isTrue();
    }
  }

  static org.apache.hadoop.fs.Path at(String place) {
    return new org.apache.hadoop.fs.Path(place);
  }

  /** Returns the jar or folder that a class comes from. */
  static String placeOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }

  /** Adds jars that the server and every container have. */
  MiniCluster withJars(List<String> jars) {
    classPath.addAll(jars);
    return this;
  }

  /** Adds options for the Java of the server and of every container. */
  MiniCluster withJavaOptions(List<String> options) {
    javaOptions.addAll(options);
    return this;
  }

  void startServer(Map<String, String> more) throws Exception {
    startServer(more, List.of());
  }

  /** Does for the UDF jar what Hive's start script does for each jar in {@code auxlib}. */
  void startServerWithAuxlib(Map<String, String> more) throws Exception {
    Path jar = folder.resolve("hivejoin-udf.jar");
    try (InputStream in = Functions.openJar()) {
      Files.copy(in, jar);
    }
    Map<String, String> settings = new HashMap<>(more);
    settings.put("hive.aux.jars.path", jar.toUri().toString());
    startServer(settings, List.of(jar.toString()));
  }

  private void startServer(Map<String, String> more, List<String> auxlib) throws Exception {
    Properties stock = new Properties();
    try (InputStream in = MiniCluster.class.getResourceAsStream("/cluster.properties")) {
      stock.load(in);
    }
    Map<String, String> settings = new HashMap<>(Maps.fromProperties(stock));
    settings.putAll(more);
    settings.replaceAll(
        (name, value) ->
            value
                .replace("<folder>", folder.toString())
                .replace("<java>", "-Xmx700m " + String.join(" ", javaOptions))
                .replace("<jars>", String.join(":", classPath)));
    Path home = folder.resolve("server");
    write(settings, home, "tez-site.xml", "hive-site.xml");
    List<String> command = new ArrayList<>(List.of(JAVA, "-Xmx1500m", "-Djava.io.tmpdir=" + home));
    command.addAll(javaOptions);
    command.add("-cp");
    command.add(
        Stream.of(List.of(home.toString()), classPath, auxlib)
            .flatMap(List::stream)
            .collect(joining(":")));
    command.add("org.apache.hive.service.server.HiveServer2");
    start("server", new ProcessBuilder(command).directory(home.toFile()), 10000);
  }

  /** Starts a process that ends with the cluster, and waits until it listens. */
  static void start(String name, ProcessBuilder command, int port) throws Exception {
    File log = new File("target/cluster-" + name + ".log");
    Process process = command.redirectErrorStream(true).redirectOutput(log).start();
    while (!listens(port)) {
      assertThat(process.isAlive()).as("it runs; see " + log).isTrue();
      Thread.sleep(200);
    }
  }

  private static void write(Map<String, String> settings, Path place, String... files)
      throws IOException {
    Configuration conf = new Configuration(false);
    settings.forEach(conf::set);
    for (String file : files) {
      try (OutputStream out = Files.newOutputStream(Files.createDirectories(place).resolve(file))) {
        conf.writeXml(out);
      }
    }
  }

  private static boolean listens(int port) {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException notYet) {
      return false;
    }
  }

  /** Returns the folder for a client's {@code HADOOP_CONF_DIR}. */
  Path confFolder() {
    return folder.resolve("conf");
  }

  FileSystem files() throws IOException {
    return hdfs.getFileSystem();
  }

  /** Returns the user of each application that YARN has run. */
  List<String> applications() {
    return yarn.getResourceManager().getRMContext().getRMApps().values().stream()
        .map(application -> application.getUser())
        .toList();
  }

  /** Returns what Tez's masters have noted of each attempt at a task that has ended. */
  List<String> endedAttempts() throws IOException {
    List<String> attempts = new ArrayList<>();
    for (int node = 0; node < hdfs.getDataNodes().size(); node++) {
      Path logs = Path.of(yarn.getNodeManager(node).getConfig().get(YarnConfiguration.NM_LOG_DIRS));
      try (Stream<Path> files = Files.walk(logs)) {
        for (Path log : files.filter(file -> file.toString().endsWith("_000001/stderr")).toList()) {
          Files.readAllLines(log, StandardCharsets.ISO_8859_1).stream()
              .filter(line -> line.contains("[Event:TASK_ATTEMPT_FINISHED]"))
              .forEach(attempts::add);
        }
      }
    }
    return attempts;
  }

  /** Tez's master would outlive the cluster. */
  @Override
  public void close() {
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    yarn.stop();
    hdfs.shutdown();
  }
}

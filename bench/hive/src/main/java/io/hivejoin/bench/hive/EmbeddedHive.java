package io.hivejoin.bench.hive;

import static io.hivejoin.bench.common.PeerCall.CORES;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.llap.io.api.LlapProxy;

/** Starts HiveServer2 in this process, on Tez in local mode. */
final class EmbeddedHive {
  private static final long MEGABYTE = 1 << 20;

  private EmbeddedHive() {}

  static Connection connect(Path scratch) throws IOException, SQLException {
    Files.createDirectories(scratch);
    Configuration settings = new Configuration(false);
    embed(settings, scratch);
    useAllCores(settings);
    tune(settings);
    // System properties would not do: Hive copies only its own keys from them, not those of Tez.
    Path site = scratch.resolve("hive-site.xml");
    try (OutputStream xml = Files.newOutputStream(site)) {
      settings.writeXml(xml);
    }
    HiveConf.setHiveSiteLocation(site.toUri().toURL());
    return DriverManager.getConnection("jdbc:hive2:///");
  }

  private static void embed(Configuration settings, Path scratch) {
    settings.set("fs.defaultFS", "file:///");
    settings.set("hive.execution.engine", "tez");
    settings.setBoolean("tez.local.mode", true);
    settings.setBoolean("tez.local.mode.without.network", true);
    settings.setBoolean("tez.ignore.lib.uris", true);
    settings.setBoolean("tez.runtime.optimize.local.fetch", true);
    settings.setBoolean("hive.server2.enable.doAs", false);
    settings.set("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true");
    settings.setBoolean("datanucleus.schema.autoCreateAll", true);
    settings.setBoolean("hive.metastore.schema.verification", false);
    settings.set("tez.local.cache.root.folder", scratch.toString());
    settings.set("hadoop.tmp.dir", scratch.resolve("hadoop").toString());
    settings.set("hive.exec.scratchdir", scratch.resolve("exec").toString());
    settings.set("hive.exec.local.scratchdir", scratch.resolve("local").toString());
    settings.set("hive.user.install.directory", scratch.resolve("install").toString());
    settings.set("hive.metastore.warehouse.dir", scratch.resolve("warehouse").toString());
  }

  private static void useAllCores(Configuration settings) {
    settings.setInt("tez.am.inline.task.execution.max-tasks", CORES);
    // Tasks in one JVM share a cached operator tree, and silently lose rows, unless Hive takes
    // the JVM for an LLAP daemon. They still share an IOContext, which is safe as long as a vertex
    // reads one table and no partition or virtual column.
    LlapProxy.setDaemon(true);
    settings.setBoolean("hive.llap.io.enabled", false);
    // Local mode reports no cluster size to derive these from.
    settings.setInt("tez.grouping.split-count", CORES);
    settings.setLong("tez.grouping.min-size", 4 * MEGABYTE);
    settings.setInt("mapreduce.job.reduces", CORES);
    // Tasks are groups of whole blocks; with small blocks they come out even.
    settings.setLong("fs.local.block.size", 4 * MEGABYTE);
  }

  private static void tune(Configuration settings) {
    // Tez ignores MAPJOIN hints. Every lookup's estimated size is below this; no large input's is.
    settings.setLong("hive.auto.convert.join.noconditionaltask.size", 256 * MEGABYTE);
    settings.setLong(
        "hive.tez.container.size", Runtime.getRuntime().maxMemory() / CORES / MEGABYTE);
    settings.setInt("tez.runtime.io.sort.mb", 256);
    // The default waits are for a cluster.
    settings.setInt("tez.am.sleep.time.before.exit.millis", 0);
    settings.setInt("tez.dag.status.pollinterval-ms", 20);
    settings.setInt("tez.task.get-task.sleep.interval-ms.max", 20);
    settings.setInt("tez.task.am.heartbeat.interval-ms.max", 20);
  }
}

package io.hivejoin.cluster;

import io.hivejoin.engine.Functions;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** A cluster with Kerberos, TLS and SQL-standard authorization, an administrator and a user. */
final class SecuredCluster implements AutoCloseable {
  final Realm realm;
  final MiniCluster cluster;
  final Client admin;
  final Client alice;

  SecuredCluster(Path folder, boolean doAs) throws Exception {
    realm = new Realm(folder);
    // The shuffle service of a secured node needs native code, and on one node Tez does without.
    cluster = new MiniCluster(folder, 1, realm.ofHadoop());
    for (String shared :
        List.of("/tmp", "/tmp/hive", "/user", "/user/hive", "/user/hive/warehouse")) {
      FileSystem.mkdirs(cluster.files(), MiniCluster.at(shared), new FsPermission("1777"));
    }
    Map<String, String> settings = new HashMap<>(realm.ofHive(doAs));
    // Else the room that YARN happens to have decides whether a file of some megabytes is split.
    settings.put("hivejoin.split.size", "5000000");
    cluster.withJavaOptions(realm.javaOptions()).startServer(settings);
    Client anybody =
        Client.of(cluster, folder, realm.binaryUrl("default")).withJavaOptions(realm.javaOptions());
    admin = anybody.with("KRB5CCNAME", realm.ticketOf("admin"));
    alice = anybody.with("KRB5CCNAME", realm.ticketOf("alice"));
  }

  /** Takes the administrator's step, as the manual has it. */
  void install() throws Exception {
    try (InputStream jar = Functions.openJar();
        OutputStream out = cluster.files().create(MiniCluster.at("/apps/hivejoin-udf.jar"))) {
      jar.transferTo(out);
    }
    admin
        .run(
            "beeline",
            "--hivevar",
            "jar=hdfs:///apps/hivejoin-udf.jar",
            "-e",
            "SET ROLE ADMIN",
            "-e",
            "!run hql/install.hql")
        .succeeds();
  }

  @Override
  public void close() {
    cluster.close();
    realm.close();
  }
}

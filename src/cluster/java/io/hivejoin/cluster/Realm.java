package io.hivejoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.kerby.kerberos.kerb.client.KrbClient;

/** A Kerberos realm and a certificate, and the settings of a cluster that is secured with them. */
final class Realm implements AutoCloseable {
  static final String STORE_PASSWORD = "store-0f7c3a91";
  static final String USER_PASSWORD = "user-5be2d840";
  private static final String DAEMON = "hadoop/localhost@EXAMPLE.COM";
  private static final String SERVER = "hive/localhost@EXAMPLE.COM";

  private final Path folder;
  private final MiniKdc kdc;
  private final String keytab;
  private final String store;

  Realm(Path folder) throws Exception {
    MiniCluster.requireOnlyLoopback();
    this.folder = folder;
    kdc = new MiniKdc(MiniKdc.createConf(), Files.createDirectory(folder.resolve("kdc")).toFile());
    kdc.start();
    keytab = folder.resolve("services.keytab").toString();
    kdc.createPrincipal(new File(keytab), "hadoop/localhost", "hive/localhost", "HTTP/localhost");
    // Two tickets of one microsecond would count as a replay.
    System.setProperty("sun.security.krb5.rcache", "none");
    Configuration conf = new Configuration();
    ofHadoop().forEach(conf::set);
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromKeytab(DAEMON, keytab);
    store = folder.resolve("store.p12").toString();
    ProcessBuilder keytool =
        new ProcessBuilder(
            MiniCluster.JAVA.replaceAll("java$", "keytool"),
            "-genkeypair",
            "-keyalg",
            "RSA",
            "-dname",
            "CN=localhost",
            "-ext",
            "san=dns:localhost",
            "-keystore",
            store,
            "-storepass:env",
            "PASSWORD");
    keytool.environment().put("PASSWORD", STORE_PASSWORD);
    assertThat(keytool.start().waitFor()).isZero();
  }

  List<String> javaOptions() {
    return List.of(
        "-Djava.security.krb5.conf=" + kdc.getKrb5conf(), "-Dsun.security.krb5.rcache=none");
  }

  Map<String, String> ofHadoop() {
    Map<String, String> settings = new HashMap<>();
    for (String daemon : List.of("dfs.namenode", "dfs.datanode")) {
      settings.put(daemon + ".kerberos.principal", DAEMON);
      settings.put(daemon + ".keytab.file", keytab);
    }
    for (String daemon : List.of("yarn.resourcemanager", "yarn.nodemanager")) {
      settings.put(daemon + ".principal", DAEMON);
      settings.put(daemon + ".keytab", keytab);
    }
    settings.put("hadoop.security.authentication", "kerberos");
    settings.put(
        "hadoop.user.group.static.mapping.overrides", "hadoop=;hive=servers;admin=;alice=");
    settings.put("hadoop.proxyuser.hive.hosts", "*");
    settings.put("hadoop.proxyuser.hive.users", "admin,alice");
    settings.put("dfs.web.authentication.kerberos.principal", "HTTP/localhost@EXAMPLE.COM");
    settings.put("dfs.web.authentication.kerberos.keytab", keytab);
    settings.put("dfs.block.access.token.enable", "true");
    settings.put("ignore.secure.ports.for.testing", "true");
    return settings;
  }

  Map<String, String> ofHive(boolean doAs) {
    String security = "org.apache.hadoop.hive.ql.security.";
    Map<String, String> settings = new HashMap<>();
    settings.put("hive.server2.authentication", "KERBEROS");
    settings.put("hive.server2.authentication.kerberos.principal", SERVER);
    settings.put("hive.server2.authentication.kerberos.keytab", keytab);
    settings.put("hive.server2.enable.doAs", String.valueOf(doAs));
    settings.put("hive.server2.transport.mode", "all");
    settings.put("hive.server2.use.SSL", "true");
    settings.put("hive.server2.keystore.path", store);
    settings.put("hive.server2.keystore.password", STORE_PASSWORD);
    settings.put("hive.security.authorization.enabled", "true");
    settings.put(
        "hive.security.authorization.manager",
        security + "authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory");
    settings.put("hive.security.authenticator.manager", security + "SessionStateUserAuthenticator");
    settings.put("hive.users.in.admin.role", "admin");
    return settings;
  }

  String binaryUrl(String database) {
    return url(10000, database);
  }

  String httpUrl(String database) {
    return url(10001, database) + ";transportMode=http;httpPath=cliservice";
  }

  private String url(int port, String database) {
    return "jdbc:hive2://localhost:%d/%s;principal=%s;ssl=true;sslTrustStore=%s;trustStorePassword=%s"
        .formatted(port, database, SERVER, store, STORE_PASSWORD);
  }

  /** Makes a user, and does what {@code kinit} does. Returns the file of the ticket. */
  String ticketOf(String user) throws Exception {
    kdc.createPrincipal(user, USER_PASSWORD);
    KrbClient client = new KrbClient(kdc.getKrb5conf().getParentFile());
    client.init();
    File cache = folder.resolve(user + ".ticket").toFile();
    client.storeTicket(client.requestTgt(user + "@" + kdc.getRealm(), USER_PASSWORD), cache);
    return cache.toString();
  }

  @Override
  public void close() {
    kdc.stop();
  }
}

package io.hivejoin.engine;

import io.hivejoin.error.RunFailedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileLock;
import java.util.Optional;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;

/** Makes this process a HiveServer2 on loopback, over the kept tables. */
public final class LocalServer implements AutoCloseable {
  private final FileLock claim;
  private final EmbeddedHive hive = new EmbeddedHive();

  private LocalServer(FileLock claim) {
    this.claim = claim;
  }

  /** Returns the server, not yet listening, or nothing if another process is the server. */
  public static Optional<LocalServer> claim() throws IOException {
    return Optional.ofNullable(ServerState.claim()).map(LocalServer::new);
  }

  /** Starts to listen, and tells the owner where. */
  public void listen() throws IOException {
    ServerState state =
        new ServerState(freePort(), ServerPassword.ofThisProcess(), ProcessHandle.current().pid());
    HiveConf conf = new HiveConf();
    hive.settings(Engine.Catalog.KEPT).forEach(conf::set);
    conf.set("hive.server2.thrift.bind.host", "127.0.0.1");
    conf.setInt("hive.server2.thrift.port", state.port());
    conf.setInt("hive.server2.webui.port", 0);
    conf.set("hive.server2.authentication", "CUSTOM");
    // Each login reads a fresh configuration, which has only the system's properties.
    System.setProperty("hive.server2.custom.authentication.class", ServerPassword.class.getName());
    try {
      HiveServer2 server = new HiveServer2();
      server.init(conf);
      server.start();
    } catch (RuntimeException e) {
      throw new RunFailedException(EmbeddedHive.explain(e), e);
    }
    state.publish();
  }

  private static int freePort() throws IOException {
    try (ServerSocket probe = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return probe.getLocalPort();
    }
  }

  /** Removes the server's files. It listens until the process ends. */
  @Override
  public void close() throws IOException {
    ServerState.withdraw();
    hive.close();
    claim.close();
  }
}

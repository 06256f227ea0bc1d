package io.hivejoin.engine.server;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.error.RunFailedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.channels.FileLock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hive.service.server.HiveServer2;
import org.jspecify.annotations.Nullable;

/** Makes this process a HiveServer2 on loopback, over the kept tables. */
public final class LocalServer implements AutoCloseable {
  private final FileLock claim;
  private final EmbeddedHive hive = new EmbeddedHive();

  private @Nullable CallListener calls;

  private LocalServer(FileLock claim) {
    this.claim = claim;
  }

  /** Returns the server, not yet listening, or nothing if another process is the server. */
  public static Optional<LocalServer> claim() throws IOException {
    return Optional.ofNullable(ServerState.claim()).map(LocalServer::new);
  }

  /**
   * Starts to listen, and tells the owner where. {@code program} runs each call that is handed
   * over.
   */
  public void listen(ToIntFunction<Call> program) throws IOException {
    calls = new CallListener(program);
    ServerState state =
        new ServerState(
            freePort(),
            calls.port(),
            ServerPassword.ofThisProcess(),
            ProcessHandle.current().pid(),
            Build.ofThisProcess(),
            System.getProperty("hivejoin.conditions", ""));
    Map<String, String> settings = new HashMap<>(hive.settings(Engine.Catalog.KEPT));
    settings.put("hive.server2.thrift.bind.host", ServerState.HOST);
    settings.put("hive.server2.thrift.port", String.valueOf(state.port()));
    settings.put("hive.server2.webui.port", "0");
    settings.put("hive.server2.authentication", "CUSTOM");
    settings.put("hive.server2.custom.authentication.class", ServerPassword.class.getName());
    // A spare session's Tez waits for as long as it takes.
    settings.put("tez.session.am.dag.submit.timeout.secs", "-1");
    // No compactor threads.
    settings.put("hive.metastore.runworker.in", "metastore");
    HiveConf conf = new HiveConf();
    settings.forEach(conf::set);
    // Logins and the server's own threads make fresh configurations, of the system's properties.
    settings.forEach(System::setProperty);
    try {
      HiveServer2 server = new HiveServer2();
      server.init(conf);
      server.start();
    } catch (RuntimeException e) {
      throw new RunFailedException(EmbeddedHive.explain(e), e);
    }
    state.publish();
    OwnServer.listensAt(state.url());
    calls.start();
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
    IOUtils.close(calls);
    hive.close();
    claim.close();
  }
}

package io.hivejoin.bench.contender;

import io.hivejoin.bench.common.Job;
import io.hivejoin.bench.common.PeerCall;
import io.hivejoin.bench.data.TemporaryFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** hivejoin's command line on a warm server, which is started once and has a home of its own. */
final class HivejoinServer implements Contender {
  private final HivejoinCommand plain;
  private @Nullable TemporaryFolder folder;
  private String url = "";

  HivejoinServer(HivejoinCommand plain) {
    this.plain = plain;
  }

  @Override
  public String name() {
    return "server";
  }

  @Override
  public Role role() {
    return Role.SERVER;
  }

  @Override
  public Launch launch(Job job, Path data, Path work) throws IOException, InterruptedException {
    if (folder == null) {
      folder = new TemporaryFolder(Path.of(System.getProperty("java.io.tmpdir")));
      url = server("start", folder.path());
    }
    Launch cold = plain.launch(new PeerCall(job, data, work), "", "--url", url);
    return new Launch(
        cold.command(),
        HivejoinCommand.environment(folder.path()),
        cold.result(),
        cold.hasHeader(),
        cold.export());
  }

  @Override
  public void finish() throws IOException, InterruptedException {
    if (folder != null) {
      server("stop", folder.path());
      folder.close();
      folder = null;
    }
  }

  private String server(String action, Path work) throws IOException, InterruptedException {
    return Untimed.run(
        List.of(plain.launcher().toString(), "server", action),
        HivejoinCommand.environment(work),
        work);
  }
}

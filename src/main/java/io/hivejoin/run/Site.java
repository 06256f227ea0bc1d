package io.hivejoin.run;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A session with our settings and functions, and the scratch folders that go with it.
 *
 * @param keepsTables whether the tables that are made there outlast the call
 */
public record Site(HiveSession session, Engine engine, Workspace workspace, boolean keepsTables) {
  /** Takes a session that was opened with the given catalog. */
  public static Site prepare(
      HiveSession session,
      Engine engine,
      Engine.Catalog catalog,
      Workspace workspace,
      @Nullable String scratch) {
    workspace.prepare(session, engine, scratch);
    boolean keepsTables = !engine.isEmbedded() || catalog == Engine.Catalog.KEPT;
    if (!keepsTables) {
      Stream.of("hive.metastore.warehouse.dir", "hive.metastore.warehouse.external.dir")
          .forEach(warehouse -> session.ownership().claim(new Path(session.setting(warehouse))));
    }
    return new Site(session, engine, workspace, keepsTables);
  }
}

package io.hivejoin.engine;

import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import java.util.List;

/** Chooses the statements that prepare a session. */
final class InitScript {
  private InitScript() {}

  static List<HqlStatement> statementsFor(HiveSession session, Engine engine) {
    HiveVersion version = engine.isEmbedded() ? HiveVersion.HIVE_4 : HiveVersion.of(session);
    return Script.builtIn(version.initScript()).statements();
  }
}

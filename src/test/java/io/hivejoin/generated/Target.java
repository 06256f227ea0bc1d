package io.hivejoin.generated;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.RemoteHive;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where generated queries run: on the server of {@code generated.url}, else on embedded Hive. */
final class Target {
  private static final @Nullable String URL = System.getProperty("generated.url");

  private Target() {}

  static Engine engine() {
    return URL == null ? new EmbeddedHive() : new RemoteHive(URL);
  }

  /**
   * Hive 3 has no temporary table with partitions, so a server gets a database for each process.
   */
  static List<String> statementsOf(Tables tables) {
    if (URL == null) {
      return tables.hiveStatements();
    }
    String database = "generated_" + ProcessHandle.current().pid();
    return Stream.concat(
            Stream.of(
                "CREATE DATABASE IF NOT EXISTS " + database,
                "USE " + database,
                "SET hive.exec.dynamic.partition.mode=nonstrict"),
            tables.hiveStatements().stream().map(text -> text.replace(" TEMPORARY ", " ")))
        .toList();
  }
}

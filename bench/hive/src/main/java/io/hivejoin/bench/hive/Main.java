package io.hivejoin.bench.hive;

import io.hivejoin.bench.common.PeerCall;
import io.hivejoin.bench.common.SqlScript;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** Runs one job's script in stock Hive. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    // Hive and Tez leave threads that would keep the JVM alive, after a failure too.
    Thread.currentThread()
        .setUncaughtExceptionHandler(
            (thread, failure) -> {
              thread.getThreadGroup().uncaughtException(thread, failure);
              System.exit(1);
            });
    run(PeerCall.parse(arguments));
    System.exit(0);
  }

  private static void run(PeerCall call) throws IOException, SQLException {
    try (Connection hive = EmbeddedHive.connect(call.work().resolve("scratch"));
        Statement statement = hive.createStatement()) {
      for (String sql : SqlScript.statements(call)) {
        statement.execute(sql);
      }
    }
  }
}

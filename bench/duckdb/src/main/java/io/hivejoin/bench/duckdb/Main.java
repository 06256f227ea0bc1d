package io.hivejoin.bench.duckdb;

import io.hivejoin.bench.common.Job;
import io.hivejoin.bench.common.PeerCall;
import io.hivejoin.bench.common.SqlScript;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;

/** Runs one job's script in DuckDB. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    PeerCall call = PeerCall.parse(arguments);
    if (call.job() == Job.TPCH) {
      Files.createDirectory(call.result());
    }
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:", settings(call));
        Statement statement = duckdb.createStatement()) {
      for (String sql : SqlScript.statements(call)) {
        statement.execute(sql);
      }
    }
  }

  private static Properties settings(PeerCall call) {
    Properties settings = new Properties();
    // DuckDB works outside the heap, so it gets the heap's size as its own limit.
    settings.setProperty("memory_limit", Runtime.getRuntime().maxMemory() + "B");
    settings.setProperty("threads", Integer.toString(PeerCall.CORES));
    settings.setProperty("preserve_insertion_order", "false");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("temp_directory", call.work().resolve("scratch").toString());
    return settings;
  }
}

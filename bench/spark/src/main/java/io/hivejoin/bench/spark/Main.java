package io.hivejoin.bench.spark;

import io.hivejoin.bench.common.PeerCall;
import io.hivejoin.bench.common.SqlScript;
import java.io.IOException;
import org.apache.spark.sql.SparkSession;

/** Runs one job's script in Spark. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws IOException {
    PeerCall call = PeerCall.parse(arguments);
    try (SparkSession spark = start(call)) {
      SqlScript.statements(call).forEach(spark::sql);
    }
  }

  private static SparkSession start(PeerCall call) {
    return SparkSession.builder()
        .appName("bench")
        .master("local[*]")
        .config("spark.log.level", "WARN")
        .config("spark.ui.enabled", false)
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.driver.bindAddress", "127.0.0.1")
        .config("spark.local.dir", call.work().resolve("scratch").toString())
        // The default of 200 is for a cluster.
        .config("spark.sql.shuffle.partitions", 2L * PeerCall.CORES)
        // By default a file counts as 4 MB at least, so small files make needlessly many tasks.
        .config("spark.sql.files.openCostInBytes", "64k")
        .getOrCreate();
  }
}

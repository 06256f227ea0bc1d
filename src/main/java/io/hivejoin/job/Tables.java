package io.hivejoin.job;

import com.google.common.collect.Streams;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.hive.Receipts;
import io.hivejoin.script.Hql;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The temporary tables that the runner makes for its own queries. */
final class Tables {
  private Tables() {}

  /** Makes a table over a folder of written rows. Each column is a name and a type. */
  static void createOver(HiveSession session, String table, List<String> columns, Path folder) {
    session.execute(
        "CREATE TEMPORARY EXTERNAL TABLE "
            + table
            + " ("
            + String.join(", ", columns)
            + ") ${hivevar:hj_rows} LOCATION "
            + Hql.literal(folder.toString()));
    session.execute("ALTER TABLE " + table + " SET TBLPROPERTIES ('numRows' = '-1')");
  }

  /**
   * Makes a table over rows, with the columns {@code c1}, {@code c2}, …, and returns their names.
   */
  static List<String> createOver(HiveSession session, String table, Rows rows) {
    List<String> names =
        IntStream.rangeClosed(1, rows.types.size()).mapToObj(position -> "c" + position).toList();
    createOver(
        session,
        table,
        Streams.zip(names.stream(), rows.types.stream(), (name, type) -> name + " " + type)
            .toList(),
        rows.folder);
    return names;
  }

  /** Returns the receipts of a table of records, after reading it through if no query did. */
  static Receipts receipts(HiveSession session, String table, Path folder, Configuration conf)
      throws IOException {
    Receipts receipts = Receipts.in(folder, conf);
    if (receipts == null) {
      session.execute("SELECT MAX(position) FROM " + table);
      receipts = Receipts.in(folder, conf);
    }
    if (receipts == null) {
      throw new RunFailedException(
          "Hive did not read all of "
              + table
              + ", or cannot write to the scratch folder "
              + folder);
    }
    return receipts;
  }
}

package io.hivejoin.run.input;

import io.hivejoin.run.format.TypedRows;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Gives the rows of the Hive tables that a user names as {@code table:DB.NAME}. */
public interface HiveTables {
  String PREFIX = "table:";

  /** A table's rows as they were when it was asked for, and the folder of its own files. */
  record Snapshot(TypedRows rows, Optional<Path> location) {}

  /** Takes a name without the prefix. */
  Snapshot read(String name);
}

package io.hivejoin.engine;

import java.sql.Connection;
import java.sql.SQLException;

/** Somewhere that Hive runs. */
public interface Engine extends AutoCloseable {
  /** What a session needs of the metastore. A remote server has only its own. */
  enum Catalog {
    /** Temporary tables only. */
    NONE,
    /** Tables that last until embedded Hive is closed. */
    PRIVATE,
    /** Tables that last from one process to the next. */
    KEPT
  }

  /** A connection of our driver. A run goes past it, as it accounts for its statements itself. */
  interface Wrapper {
    HiveSession lend();

    private static HiveSession borrow(Connection connection) {
      try {
        return connection.unwrap(Wrapper.class).lend();
      } catch (SQLException plain) {
        return new HiveSession(connection, true);
      }
    }
  }

  /** Opens a session of its own for the caller. */
  HiveSession open(Catalog catalog);

  /** Returns whether Hive runs in this process, where it has our classes and files for certain. */
  default boolean isEmbedded() {
    return false;
  }

  /** Returns whether Hive reads the files of this machine, as this user. */
  default boolean sharesFiles() {
    return isEmbedded();
  }

  @Override
  default void close() {}

  /** Returns an engine that runs on a caller's connection and leaves it open. */
  static Engine on(Connection connection) {
    return catalog -> Wrapper.borrow(connection);
  }
}

package io.hivejoin.engine.embedded;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Points the metastore of a copied or moved home at its own warehouse. Hive stores whole paths,
 * among them the warehouse's own, and its tool for this changes only host names reliably.
 */
final class MovedHome {
  private static final String SCHEME = "file:";
  private static final String NO_SUCH_TABLE = "42X05";
  private static final List<Column> LOCATIONS =
      List.of(
          new Column("DBS", "DB_LOCATION_URI"),
          new Column("DBS", "DB_MANAGED_LOCATION_URI"),
          new Column("SDS", "LOCATION"),
          new Column("SKEWED_COL_VALUE_LOC_MAP", "LOCATION"),
          new Column("CTLGS", "LOCATION_URI"));

  private record Column(String table, String name) {}

  private final Connection metastore;
  private final Path warehouse;

  private MovedHome(Connection metastore, Path warehouse) {
    this.metastore = metastore;
    this.warehouse = warehouse;
  }

  /** Changes all locations in the former warehouse, in one transaction, and no others. */
  static void settle(Path warehouse) throws SQLException {
    if (!Files.exists(warehouse.resolve("metastore"))) {
      return;
    }
    try (Connection metastore =
        DriverManager.getConnection(LocalSettings.keptMetastore(warehouse))) {
      metastore.setAutoCommit(false);
      try {
        new MovedHome(metastore, warehouse.normalize()).rebase();
        metastore.commit();
      } finally {
        metastore.rollback();
      }
    }
  }

  private void rebase() throws SQLException {
    for (String catalog : valuesOf(new Column("CTLGS", "LOCATION_URI"))) {
      Path former = pathOf(catalog).map(Path::getParent).orElse(warehouse);
      if (!former.equals(warehouse)) {
        for (Column column : LOCATIONS) {
          rebase(column, former);
        }
      }
    }
  }

  private void rebase(Column column, Path former) throws SQLException {
    Map<String, String> changes = new HashMap<>();
    for (String location : valuesOf(column)) {
      Path before = pathOf(location).filter(path -> path.startsWith(former)).orElse(null);
      if (before != null) {
        changes.put(location, SCHEME + warehouse.resolve(former.relativize(before)));
      }
    }
    if (changes.isEmpty()) {
      return;
    }
    // One pass, since locations have no index.
    try (Statement all =
            metastore.createStatement(ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_UPDATABLE);
        ResultSet rows = all.executeQuery(select(column) + " FOR UPDATE")) {
      while (rows.next()) {
        String changed = changes.get(rows.getString(1));
        if (changed != null) {
          rows.updateString(1, changed);
          rows.updateRow();
        }
      }
    }
  }

  /** Hive stores a location as Hadoop prints it, without a URI's escapes. */
  private static Optional<Path> pathOf(String location) {
    return location.startsWith(SCHEME)
        ? Optional.of(Path.of(location.substring(SCHEME.length())).normalize())
        : Optional.empty();
  }

  private static String select(Column column) {
    return "SELECT %2$s FROM %1$s WHERE %2$s IS NOT NULL".formatted(column.table(), column.name());
  }

  private List<String> valuesOf(Column column) throws SQLException {
    List<String> values = new ArrayList<>();
    try (Statement query = metastore.createStatement();
        ResultSet rows = query.executeQuery(select(column))) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    } catch (SQLException e) {
      // The metastore makes each of its tables when it first needs it.
      if (!NO_SUCH_TABLE.equals(e.getSQLState())) {
        throw e;
      }
    }
    return values;
  }
}

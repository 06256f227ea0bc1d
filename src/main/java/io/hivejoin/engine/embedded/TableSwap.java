package io.hivejoin.engine.embedded;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.hivejoin.engine.Locations;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.RawStore;
import org.apache.hadoop.hive.metastore.TransactionalMetaStoreEventListener;
import org.apache.hadoop.hive.metastore.Warehouse;
import org.apache.hadoop.hive.metastore.api.Database;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.Partition;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.metastore.client.builder.GetPartitionsArgs;
import org.apache.hadoop.hive.metastore.events.AlterTableEvent;
import org.apache.thrift.TException;
import org.jspecify.annotations.Nullable;

/**
 * Puts a draft table in the place of a table or partition, in one transaction of the metastore and
 * without moving a file. HiveQL has no statement for that, so setting one of the properties below
 * on the draft, to the target's name, stands for it. What was replaced is left as a table with the
 * draft's name and {@link #OLD}, for the caller to drop.
 */
public final class TableSwap extends TransactionalMetaStoreEventListener {
  /** The setting that names this class where it is at work. */
  public static final String SETTING = "hive.metastore.transactional.event.listeners";

  /** Begins the properties that pass from the draft to what it has replaced. */
  public static final String MARK = "hivejoin.draft.";

  public static final String OLD = "_old";
  public static final String BECOMES_TABLE = "hivejoin.becomes.table";
  public static final String REPLACES_TABLE = "hivejoin.replaces.table";
  public static final String BECOMES_PARTITION = "hivejoin.becomes.partition";
  public static final String REPLACES_PARTITION = "hivejoin.replaces.partition";

  /** For Hive. */
  public TableSwap(Configuration conf) {
    super(conf);
  }

  @Override
  public void onAlterTable(AlterTableEvent event) throws MetaException {
    Table draft = event.getNewTable().deepCopy();
    for (String order :
        List.of(BECOMES_TABLE, REPLACES_TABLE, BECOMES_PARTITION, REPLACES_PARTITION)) {
      String target = draft.getParameters().remove(order);
      if (target != null) {
        try {
          new Swap(event.getIHMSHandler().getMS(), draft, target).carryOut(order);
        } catch (TException e) {
          throw (MetaException) new MetaException(e.getMessage()).initCause(e);
        }
      }
    }
  }

  private static final class Swap {
    private final RawStore store;
    private final Table draft;
    private final String catalog;
    private final String database;
    private final String draftName;
    private final String target;

    Swap(RawStore store, Table draft, String target) {
      this.store = store;
      this.draft = draft;
      this.catalog = draft.getCatName();
      this.database = draft.getDbName();
      this.draftName = draft.getTableName();
      this.target = target;
    }

    void carryOut(String order) throws TException {
      Table table = store.getTable(catalog, database, target);
      require((table == null) == order.equals(BECOMES_TABLE));
      if (order.equals(BECOMES_TABLE) || order.equals(REPLACES_TABLE)) {
        publishTable(table);
      } else {
        publishPartition(requireNonNull(table), order.equals(REPLACES_PARTITION));
      }
    }

    private void require(boolean asTheCallerSawIt) throws MetaException {
      if (!asTheCallerSawIt) {
        throw new MetaException(
            "another run has changed " + database + "." + target + " meanwhile");
      }
    }

    private void publishTable(@Nullable Table old) throws TException {
      Map<String, String> mark =
          Maps.filterKeys(draft.getParameters(), key -> key.startsWith(MARK));
      if (old != null) {
        require(old.getPartitionKeysSize() == 0 && old.getSd().isSetLocation());
        old.getParameters().putAll(mark);
        rename(old, draftName + OLD);
      }
      mark.clear();
      rename(draft, target);
      if (old != null) {
        leaveForDropping(old, old.getSd().getLocation());
      }
    }

    private void publishPartition(Table table, boolean replaces) throws TException {
      require(table.getSd().getCols().size() == draft.getSd().getCols().size());
      Partition fresh =
          Iterables.getOnlyElement(
              store.getPartitions(
                  catalog,
                  database,
                  draftName,
                  new GetPartitionsArgs.GetPartitionsArgsBuilder().build()));
      List<String> values = fresh.getValues();
      require(
          replaces
              == store.doesPartitionExist(
                  catalog, database, target, table.getPartitionKeys(), values));
      String name = Warehouse.makePartName(table.getPartitionKeys(), values);
      String oldFolder = null;
      if (replaces) {
        oldFolder = store.getPartition(catalog, database, target, values).getSd().getLocation();
        store.dropPartition(catalog, database, target, name);
      }
      store.dropPartition(catalog, database, draftName, name);
      fresh.setTableName(target);
      store.addPartition(fresh);
      rename(draft, draftName + OLD);
      leaveForDropping(draft, oldFolder);
    }

    private void rename(Table table, String name) throws TException {
      String before = table.getTableName();
      table.setTableName(name);
      store.alterTable(catalog, database, before, table, null);
    }

    /** Dropping the table then deletes the folder, unless something else has files there. */
    private void leaveForDropping(Table old, @Nullable String folder) throws TException {
      if (folder == null || isShared(new Path(folder), old)) {
        old.setTableType("EXTERNAL_TABLE");
        old.putToParameters("EXTERNAL", "TRUE");
        old.putToParameters("external.table.purge", "FALSE");
      } else {
        old.getSd().setLocation(folder);
      }
      store.alterTable(catalog, database, old.getTableName(), old, null);
    }

    private boolean isShared(Path folder, Table except) throws TException {
      List<@Nullable String> others = new ArrayList<>();
      for (String name : store.getAllDatabases(catalog)) {
        Database other = store.getDatabase(catalog, name);
        others.add(other.getLocationUri());
        others.add(other.getManagedLocationUri());
        for (String tableName : store.getAllTables(catalog, name)) {
          if (!(name.equals(database) && tableName.equals(except.getTableName()))) {
            Table table = store.getTable(catalog, name, tableName);
            others.add(table.getSd().getLocation());
            if (table.getPartitionKeysSize() > 0) {
              others.addAll(
                  store.getPartitionLocations(catalog, name, tableName, null, -1).values());
            }
          }
        }
      }
      return others.stream()
          .anyMatch(other -> other != null && Locations.isAtOrBelow(new Path(other), folder));
    }
  }
}

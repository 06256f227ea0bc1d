package io.hivejoin.engine.embedded;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.ObjectStore;
import org.apache.hadoop.hive.metastore.api.*;
import org.apache.hadoop.hive.metastore.api.Function;
import org.apache.hadoop.hive.metastore.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * The metastore of a session that makes only temporary tables, which Hive keeps in the session. It
 * has an empty default database and refuses to store anything. Derby and DataNucleus would take
 * longer to start than a small job takes to run.
 */
public final class EmptyMetastore extends ObjectStore {
  private Configuration conf = new Configuration(false);

  /** For Hive. */
  public EmptyMetastore() {}

  @Override
  public void setConf(Configuration newConf) {
    conf = newConf;
  }

  @Override
  public Configuration getConf() {
    return conf;
  }

  @Override
  public void verifySchema() {}

  @Override
  public boolean openTransaction(@Nullable String isolationLevel) {

    throw new UnsupportedOperationException("this session can have temporary tables only");
  }

  @Override
  public Catalog getCatalog(String name) {
    return new Catalog(name, warehouse());
  }

  @Override
  public Database getDatabase(String catalog, String name) throws NoSuchObjectException {
    if (!name.equalsIgnoreCase("default")) {
      throw new NoSuchObjectException("database " + name);
    }
    Database database = new Database("default", "", warehouse(), new HashMap<>());
    database.setCatalogName(catalog);
    database.setType(DatabaseType.NATIVE);
    return database;
  }

  private String warehouse() {
    return "file:" + conf.get("hive.metastore.warehouse.external.dir");
  }

  @Override
  public boolean addRole(String role, String owner) {
    return true;
  }

  @Override
  public boolean grantPrivileges(PrivilegeBag privileges) {
    return true;
  }

  @Override
  public List<Function> getAllFunctions(String catalog) {
    return new ArrayList<>();
  }

  @Override
  public @Nullable Function getFunction(String catalog, String database, String name) {
    return null;
  }

  @Override
  public @Nullable Table getTable(
      String catalog, String database, String name, @Nullable String writeIds, long id) {
    return null;
  }

  @Override
  public @Nullable Table getTable(
      String catalog, String database, String name, @Nullable String writeIds) {
    return null;
  }

  @Override
  public List<SQLNotNullConstraint> getNotNullConstraints(NotNullConstraintsRequest request) {
    return new ArrayList<>();
  }

  @Override
  public List<SQLCheckConstraint> getCheckConstraints(CheckConstraintsRequest request) {
    return new ArrayList<>();
  }

  @Override
  public List<SQLDefaultConstraint> getDefaultConstraints(DefaultConstraintsRequest request) {
    return new ArrayList<>();
  }

  @Override
  public List<SQLUniqueConstraint> getUniqueConstraints(UniqueConstraintsRequest request) {
    return new ArrayList<>();
  }

  @Override
  public List<SQLPrimaryKey> getPrimaryKeys(PrimaryKeysRequest request) {
    return new ArrayList<>();
  }

  @Override
  public List<SQLForeignKey> getForeignKeys(ForeignKeysRequest request) {
    return new ArrayList<>();
  }
}

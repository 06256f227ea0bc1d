package io.hivejoin.script.query;

import java.util.Locale;

/** The name of a table in lower case. Its database is empty where the statement names none. */
public record TableName(String database, String name) {
  public static TableName of(String name) {
    return new TableName("", name.toLowerCase(Locale.ROOT));
  }

  static TableName of(Node tableName) {
    boolean qualified = tableName.children().size() > 1;
    return new TableName(
        qualified ? tableName.child(0).name() : "", tableName.child(qualified ? 1 : 0).name());
  }

  /** Quotes a name that Hive has accepted. */
  public static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** Returns this name, with the given database if it has none. */
  public TableName in(String currentDatabase) {
    return database.isEmpty() ? new TableName(currentDatabase, name) : this;
  }

  public String hql() {
    return (database.isEmpty() ? "" : quoted(database) + ".") + quoted(name);
  }

  @Override
  public String toString() {
    return database.isEmpty() ? name : database + "." + name;
  }
}

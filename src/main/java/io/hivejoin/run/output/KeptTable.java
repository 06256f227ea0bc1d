package io.hivejoin.run.output;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The Hive table that keeps a result. It appears whole or not at all. */
public final class KeptTable {
  private final HiveSession session;
  private final String database;
  private final String name;
  private final boolean exists;

  public KeptTable(HiveSession session, String typed, boolean force) {
    this.session = session;
    this.database =
        typed.contains(".") ? StringUtils.substringBefore(typed, ".").toLowerCase(Locale.ROOT) : "";
    this.name = typed.substring(typed.indexOf('.') + 1).toLowerCase(Locale.ROOT);
    if (!database.isEmpty()
        && !session.column(HqlStatement.of("SHOW DATABASES")).contains(database)) {
      throw new WrongCallException(
          "there is no database " + database + "; make it first, with CREATE DATABASE");
    }
    this.exists =
        session
            .column(
                HqlStatement.of(
                    "SHOW TABLES" + (database.isEmpty() ? "" : " IN " + Hql.name(database))))
            .contains(name);
    if (exists && !force) {
      throw new WrongCallException("the table " + typed + " exists; replace it with --force");
    }
  }

  public void fill(List<RowFiles> tables) {
    if (tables.isEmpty()) {
      throw new WrongCallException("there is no query whose rows could be kept");
    }
    RowFiles rows = Iterables.getLast(tables);
    // A script's temporary table could hide the one to be replaced.
    session.dropTemporaryTables();
    List<String> columns = rows.asTable("hj_kept", session);
    Set<String> taken = new HashSet<>();
    String selected =
        Streams.zip(
                columns.stream(),
                rows.columns().stream(),
                (column, title) -> {
                  String unique = title;
                  while (!taken.add(Hql.name(unique).toLowerCase(Locale.ROOT))) {
                    unique += "_";
                  }
                  return column + " AS " + Hql.name(unique);
                })
            .collect(joining(", "));
    // Hive makes the table of a CREATE ... AS only after its query has succeeded.
    String first =
        exists ? name + "_" + Long.toString(System.currentTimeMillis(), Character.MAX_RADIX) : name;
    session.execute(
        "CREATE TABLE "
            + qualified(first)
            + " STORED AS ORC AS SELECT "
            + selected
            + " FROM hj_kept");
    if (exists) {
      session.execute("DROP TABLE " + qualified(name));
      session.execute("ALTER TABLE " + qualified(first) + " RENAME TO " + qualified(name));
    }
  }

  private String qualified(String table) {
    return (database.isEmpty() ? "" : Hql.name(database) + ".") + Hql.name(table);
  }
}

package io.hivejoin.run.output;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.text.Excerpt;
import java.util.List;
import java.util.Locale;

/** A kept table's whole name, which means the same after any USE. */
record KeptName(String database, String table) {
  static KeptName resolve(String typed, HiveSession session) {
    List<String> parts =
        Splitter.on('.').splitToList(typed.replace("`", "").toLowerCase(Locale.ROOT));
    if (parts.size() > 2 || !parts.stream().allMatch(KeptName::isPlain)) {
      throw new WrongCallException(
          "--into takes TABLE or DATABASE.TABLE, of letters, digits and _; not "
              + Excerpt.of(typed));
    }
    return new KeptName(
        parts.size() == 2
            ? parts.get(0)
            : session.column(HqlStatement.of("SELECT CURRENT_DATABASE()")).get(0),
        Iterables.getLast(parts));
  }

  private static boolean isPlain(String part) {
    return !part.isEmpty() && Hql.name(part).equals("`" + part + "`") && !part.contains("/");
  }

  void requireDatabase(HiveSession session) {
    if (!session.column(HqlStatement.of("SHOW DATABASES")).contains(database)) {
      throw new WrongCallException(
          "there is no database " + database + "; make it first, with CREATE DATABASE");
    }
  }

  /** Returns the names of all tables in this one's database, temporary ones too. */
  List<String> neighbours(HiveSession session) {
    return session.column(HqlStatement.of("SHOW TABLES IN " + Hql.name(database)));
  }

  KeptName withSuffix(String suffix) {
    return new KeptName(database, table + suffix);
  }

  void renameTo(KeptName other, HiveSession session) {
    session.execute("ALTER TABLE " + quoted() + " RENAME TO " + other.quoted());
  }

  String quoted() {
    return Hql.name(database) + "." + Hql.name(table);
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}

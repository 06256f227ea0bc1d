package io.hivejoin.hive.scan;

import java.util.Locale;
import org.apache.commons.lang3.EnumUtils;
import org.jspecify.annotations.Nullable;

/** The columns that a table of records may declare, in any order. */
public enum RecordColumn {
  /** The record as UTF-8, without its line end. */
  RECORD("string"),
  /** How the record's file is read. */
  LAYOUT("string"),
  /** The name of the file. */
  FILE("string"),
  /** The offset of the record in the text of its file. */
  POSITION("bigint"),
  /** A number that no other record of the table has. */
  ID("bigint"),
  /** How many records the row stands for: 1, unless the table folds. */
  COPIES("bigint");

  public final String type;

  RecordColumn(String type) {
    this.type = type;
  }

  public static @Nullable RecordColumn named(String name) {
    return EnumUtils.getEnum(RecordColumn.class, name.toUpperCase(Locale.ROOT));
  }
}

package io.hivejoin.hive.scan;

import static java.util.Objects.requireNonNull;

import java.util.Locale;
import org.apache.commons.lang3.EnumUtils;
import org.apache.hadoop.io.LongWritable;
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

  private final String type;

  RecordColumn(String type) {
    this.type = type;
  }

  public String type() {
    return type;
  }

  /** Returns this column of a record, in row form. */
  public @Nullable Object of(RecordText record) {
    RecordBatch batch = requireNonNull(record.batch());
    long[] copies = batch.copies;
    switch (this) {
      case RECORD:
        return record;
      case LAYOUT:
        return batch.layoutWritable;
      case FILE:
        return batch.fileWritable;
      case COPIES:
        return new LongWritable(copies == null ? 1 : copies[record.index()]);
      default:
        long base = this == ID ? batch.idBase : 0;
        return copies == null
            ? new LongWritable(base + batch.records.position(record.index()))
            : null;
    }
  }

  public static @Nullable RecordColumn named(String name) {
    return EnumUtils.getEnum(RecordColumn.class, name.toUpperCase(Locale.ROOT));
  }
}

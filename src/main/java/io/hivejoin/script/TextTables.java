package io.hivejoin.script;

import io.hivejoin.hive.RecordInputFormat;
import io.hivejoin.hive.TextSerDe;
import io.hivejoin.script.query.TableDefinition;

/** Tells the tables of {@code ${hivevar:hj_records}} and {@code ${hivevar:hj_text}} from others. */
public final class TextTables {
  private TextTables() {}

  public static boolean isOne(TableDefinition table) {
    return isOne(table.inputFormat());
  }

  public static boolean isOne(String inputFormat) {
    return inputFormat.equals(RecordInputFormat.class.getName());
  }

  /** Returns whether it has its files' columns, and not their records. */
  public static boolean hasColumns(TableDefinition table) {
    return table.serDe().equals(TextSerDe.class.getName());
  }
}

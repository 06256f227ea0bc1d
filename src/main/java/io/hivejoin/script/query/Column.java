package io.hivejoin.script.query;

import java.util.List;

/**
 * A column of a relation.
 *
 * @param origins the columns of tables whose values it holds
 * @param computed whether it holds them only after a choice, as by {@code COALESCE}, or holds
 *     others
 */
public record Column(String name, List<Origin> origins, boolean computed) {
  /** A column of a table, with its type in lower case. */
  public record Origin(TableName table, String column, String type, boolean partitions) {
    public boolean isText() {
      return type.equals("string") || type.contains("char(");
    }
  }

  /** Returns the origins, if it holds just their values. */
  public List<Origin> copied() {
    return computed ? List.of() : origins;
  }
}

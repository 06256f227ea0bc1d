package io.hivejoin.script.query;

import com.google.common.collect.Iterables;

/** A use of a column of a relation of a block. */
public record Reference(Block block, Relation relation, Column column) {
  /** Returns the qualified name. */
  public String hql() {
    return TableName.quoted(relation.alias()) + "." + TableName.quoted(column.name());
  }

  /** Returns the place of its relation among the block's sources. */
  public int source() {
    return Iterables.indexOf(block.sources(), source -> source.relations().contains(relation));
  }
}

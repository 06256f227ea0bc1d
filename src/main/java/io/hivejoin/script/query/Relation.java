package io.hivejoin.script.query;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/**
 * Something with an alias in a {@code FROM} clause: a table, a subquery, a CTE or a lateral view.
 */
public final class Relation {
  final Node node;
  final List<Block> blocks;
  final List<String> listedColumns;
  private final String alias;
  private final @Nullable TableName table;

  /** Takes one block for a subquery or CTE, and one for each operand of a union. */
  Relation(
      Node node,
      String alias,
      @Nullable TableName table,
      List<Block> blocks,
      List<String> listedColumns) {
    this.node = node;
    this.alias = alias;
    this.table = table;
    this.blocks = blocks;
    this.listedColumns = listedColumns;
  }

  public String alias() {
    return alias;
  }

  /** Returns the table or view, unless this is a query or a lateral view. */
  public Optional<TableName> table() {
    return Optional.ofNullable(table);
  }

  /** Returns the name of its table or CTE, or else its alias. */
  public String name() {
    return node.is(HiveParser.TOK_TABREF) ? TableName.of(node.child(0)).name() : alias;
  }

  /** Returns whether a user could mean this by a name in lower case. */
  public boolean answersTo(String name) {
    return alias.equals(name) || name().equals(name) || String.valueOf(table).equals(name);
  }

  /** Returns this and all relations that its rows come from. */
  Stream<Relation> all() {
    return Stream.concat(Stream.of(this), blocks.stream().flatMap(Block::allRelations));
  }

  /** Returns the tables and views that its rows come from. */
  public List<TableName> tablesBelow() {
    return all().flatMap(relation -> relation.table().stream()).distinct().toList();
  }

  /** Has the table's place in the statement read only the rows that meet a condition. */
  public void narrow(Edits edits, String condition) {
    String name = TableName.quoted(alias);
    edits.replace(
        node.span(), "(SELECT * FROM " + node.text() + " WHERE " + condition + ") " + name);
  }
}

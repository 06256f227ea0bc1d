package io.hivejoin.script.query;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** Finds the column that a name in a query means. */
public final class Names {
  /** Tells the columns of a table or view; nothing if it is not known. */
  public interface Catalog {
    Optional<List<Column.Origin>> columnsOf(TableName table);
  }

  private final Catalog catalog;
  private final Map<Relation, Optional<List<Column>>> known = new HashMap<>();

  public Names(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Returns the columns of a relation, if the statement and the catalog tell them. */
  public Optional<List<Column>> columnsOf(Relation relation) {
    Optional<List<Column>> columns = known.get(relation);
    if (columns == null) {
      columns = find(relation);
      known.put(relation, columns);
    }
    return columns;
  }

  private Optional<List<Column>> find(Relation relation) {
    if (relation.table().isPresent()) {
      return catalog
          .columnsOf(relation.table().get())
          .map(
              columns ->
                  columns.stream()
                      .map(origin -> new Column(origin.column(), List.of(origin), false))
                      .toList());
    }
    List<Optional<List<Column>>> operands = relation.blocks.stream().map(this::outputOf).toList();
    List<String> names =
        relation.listedColumns.isEmpty() && !operands.isEmpty()
            ? operands.get(0).orElse(List.of()).stream().map(Column::name).toList()
            : relation.listedColumns;
    List<Column> columns = new ArrayList<>();
    for (String name : names) {
      int place = columns.size();
      List<Column> parts =
          operands.stream()
              .flatMap(Optional::stream)
              .filter(output -> place < output.size())
              .map(output -> output.get(place))
              .toList();
      columns.add(
          new Column(
              name,
              parts.stream().flatMap(part -> part.origins().stream()).toList(),
              parts.stream().anyMatch(Column::computed)));
    }
    return Optional.<List<Column>>of(columns).filter(found -> !found.isEmpty());
  }

  /** Returns the columns of a block's rows. */
  public Optional<List<Column>> outputOf(Block block) {
    List<Column> columns = new ArrayList<>();
    for (Node item : block.branches().get(0).items()) {
      Node value = item.child(0);
      List<Node> aliases =
          value.is(HiveParser.TOK_TRANSFORM)
              ? value
                  .children(HiveParser.TOK_ALIASLIST)
                  .flatMap(list -> list.children().stream())
                  .toList()
              : item.children().subList(1, item.children().size());
      if (isStar(value)) {
        Optional<List<Reference>> all = expand(value, block);
        if (all.isEmpty()) {
          return Optional.empty();
        }
        all.get().forEach(reference -> columns.add(reference.column()));
      } else {
        Expression expression = expression(value, block);
        List<Column.Origin> origins =
            expression.passedOn().stream()
                .flatMap(reference -> reference.column().origins().stream())
                .toList();
        Optional<Column> plain = expression.column().map(Reference::column);
        String implied =
            plain
                .map(Column::name)
                .orElse(value.is(HiveParser.DOT) ? value.child(1).name() : "_c" + columns.size());
        (aliases.isEmpty() ? Stream.of(implied) : aliases.stream().map(Node::name))
            .forEach(
                name ->
                    columns.add(
                        new Column(name, origins, plain.map(Column::computed).orElse(true))));
      }
    }
    return Optional.of(columns);
  }

  static boolean isStar(Node value) {
    return value.is(HiveParser.TOK_ALLCOLREF, HiveParser.TOK_SETCOLREF);
  }

  /** Returns the columns that a star stands for. Those of a {@code USING} come once. */
  Optional<List<Reference>> expand(Node star, Block block) {
    String alias = star.children().isEmpty() ? null : TableName.of(star.child(0)).name();
    List<Reference> all = new ArrayList<>();
    for (Relation relation : alias == null ? visibleIn(block) : block.relations()) {
      if (alias == null || alias.equals(relation.alias())) {
        Optional<List<Column>> columns = columnsOf(relation);
        if (columns.isEmpty()) {
          return Optional.empty();
        }
        columns.get().stream()
            .filter(column -> alias != null || !isMerged(column.name(), relation, block))
            .forEach(column -> all.add(new Reference(block, relation, column)));
      }
    }
    return Optional.<List<Reference>>of(all).filter(found -> !found.isEmpty());
  }

  private static List<Relation> visibleIn(Block block) {
    List<Relation> visible = new ArrayList<>(block.relations());
    block.joins().stream()
        .filter(join -> join.kind() == Join.Kind.SEMI)
        .forEach(join -> visible.removeAll(join.right().relations()));
    return visible;
  }

  private static boolean isMerged(String column, Relation relation, Block block) {
    return block.joins().stream()
        .anyMatch(
            join -> join.right().relations().contains(relation) && join.using().contains(column));
  }

  /** Returns the column that a node is, unless it is something else or cannot be told. */
  public Optional<Reference> resolve(Node node, Block block) {
    return resolve(node, block, visibleIn(block));
  }

  /** Takes the relations of the block that a name without an alias may belong to. */
  Optional<Reference> resolve(Node node, Block block, List<Relation> visible) {
    Optional<Reference> found = Optional.empty();
    if (node.is(HiveParser.TOK_TABLE_OR_COL)) {
      found = among(visible, node.child(0).name(), block);
    } else if (isQualified(node)) {
      String alias = node.child(0).child(0).name();
      found =
          block.relations().stream()
              .filter(relation -> relation.alias().equals(alias))
              .findFirst()
              .flatMap(relation -> in(relation, node.child(1).name(), block, true));
    }
    return found.isPresent() || block.outer == null ? found : resolve(node, block.outer);
  }

  static boolean isQualified(Node node) {
    return node.is(HiveParser.DOT) && node.child(0).is(HiveParser.TOK_TABLE_OR_COL);
  }

  /** Returns the one column of a name among some relations. */
  public Optional<Reference> among(List<Relation> relations, String name, Block block) {
    List<Reference> found =
        relations.stream().flatMap(relation -> in(relation, name, block, false).stream()).toList();
    if (found.size() > 1) {
      found =
          found.stream().filter(reference -> !isMerged(name, reference.relation(), block)).toList();
    }
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private Optional<Reference> in(Relation relation, String name, Block block, boolean named) {
    return columnsOf(relation)
        .orElse(named ? List.of(new Column(name, List.of(), true)) : List.of())
        .stream()
        .filter(column -> column.name().equals(name))
        .map(column -> new Reference(block, relation, column))
        .findFirst();
  }

  /** Returns an expression of a block, with the columns that it uses. */
  public Expression expression(Node node, Block block) {
    return new Expression(node, block, visibleIn(block), this);
  }

  /** Returns a condition of a join, which sees the sources up to its own. */
  public Expression condition(Node node, Block block, Join join) {
    List<Relation> visible = visibleIn(block);
    block.sources().stream()
        .skip(block.joins().indexOf(join) + 1L)
        .forEach(later -> visible.removeAll(later.relations()));
    visible.addAll(join.right().relations());
    return new Expression(node, block, visible, this);
  }

  /** Returns the values that a branch selects, if all its stars can be spelled out. */
  public Optional<List<Expression>> selected(Branch branch, Block block) {
    List<Expression> values = new ArrayList<>();
    for (Node item : branch.items()) {
      if (isStar(item.child(0))) {
        // Hive moves the columns of a USING to the front, but not in every plan.
        boolean plain = block.joins().stream().allMatch(join -> join.using().isEmpty());
        Optional<List<Reference>> all = expand(item.child(0), block).filter(found -> plain);
        if (all.isEmpty()) {
          return Optional.empty();
        }
        all.get().forEach(reference -> values.add(new Expression(reference)));
      } else {
        values.add(expression(item.child(0), block));
      }
    }
    return Optional.of(values);
  }

  /** Returns the names in a block that are no column, if all its tables' columns are known. */
  public List<Node> unknownIn(Block block) {
    if (block.relations().stream().anyMatch(relation -> columnsOf(relation).isEmpty())) {
      return List.of();
    }
    return Stream.concat(
            block.joins().stream()
                .flatMap(join -> join.on().stream().map(on -> condition(on, block, join))),
            block.branches().stream().map(branch -> expression(branch.insert, block)))
        .flatMap(expression -> expression.unknownNames().stream())
        .toList();
  }
}

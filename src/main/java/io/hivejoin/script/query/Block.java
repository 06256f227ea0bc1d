package io.hivejoin.script.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** A query block: one {@code FROM} clause with its joins, and the branches that read it. */
public final class Block {
  final Node query;
  // The block whose columns a correlated subquery may use.
  final @Nullable Block outer;
  final Map<Node, Block> subqueries = new LinkedHashMap<>();
  private final Map<String, CommonTable> commonTables = new LinkedHashMap<>();
  private final List<Source> sources = new ArrayList<>();
  private final List<Join> joins = new ArrayList<>();
  private final List<Branch> branches;
  private final List<Block> all;

  /** A CTE becomes a block when it is first read: Hive does not run the others. */
  private final class CommonTable {
    final Node definition;
    private @Nullable List<Block> blocks;

    CommonTable(Node definition) {
      this.definition = definition;
    }

    List<Block> blocks() {
      if (blocks == null) {
        // Hive refuses a CTE that reads itself.
        blocks = List.of();
        blocks = blocksOf(definition.child(0));
      }
      return blocks;
    }
  }

  /** Adds this block and those inside it to {@code all}. */
  Block(Node query, @Nullable Block around, @Nullable Block outer, List<Block> all) {
    this.query = query;
    this.outer = outer;
    this.all = all;
    all.add(this);
    if (around != null) {
      commonTables.putAll(around.commonTables);
    }
    query
        .children(HiveParser.TOK_CTE)
        .flatMap(with -> with.children().stream())
        .forEach(
            definition ->
                commonTables.put(definition.child(1).name(), new CommonTable(definition)));
    branches = query.children(HiveParser.TOK_INSERT).map(Branch::new).toList();
    query.find(HiveParser.TOK_FROM).ifPresent(from -> addSources(from.child(0)));
    Stream.concat(
            branches.stream().map(branch -> branch.insert),
            joins.stream().flatMap(join -> join.on().stream()))
        .flatMap(Branch::outsideSubqueries)
        .filter(node -> node.is(HiveParser.TOK_QUERY))
        .forEach(subquery -> subqueries.put(subquery, new Block(subquery, this, this, all)));
  }

  private void addSources(Node from) {
    Join.Kind kind = Join.Kind.of(from);
    if (kind == null) {
      sources.add(new Source(from, relationsOf(from)));
      return;
    }
    addSources(from.child(0));
    Source right = new Source(from.child(1), relationsOf(from.child(1)));
    sources.add(right);
    Node condition = from.children().size() > 2 ? from.child(2) : null;
    if (condition != null && condition.is(HiveParser.TOK_TABCOLNAME)) {
      joins.add(new Join(kind, right, List.of(), namesIn(from)));
    } else {
      joins.add(
          new Join(
              kind,
              right,
              condition == null ? List.of() : condition.operands(HiveParser.KW_AND),
              List.of()));
    }
  }

  private List<Relation> relationsOf(Node source) {
    return switch (source.type()) {
      case HiveParser.TOK_TABREF -> List.of(tableOrCte(source));
      case HiveParser.TOK_SUBQUERY ->
          List.of(
              new Relation(
                  source,
                  source.child(1).name(),
                  null,
                  blocksOf(source.child(0)),
                  namesIn(source)));
      case HiveParser.TOK_LATERAL_VIEW, HiveParser.TOK_LATERAL_VIEW_OUTER -> {
        Node call = source.child(0).child(0);
        String alias =
            call.find(HiveParser.TOK_TABALIAS).map(named -> named.child(0).name()).orElse("");
        List<String> columns = call.children(HiveParser.Identifier).map(Node::name).toList();
        yield Stream.concat(
                relationsOf(source.child(1)).stream(),
                Stream.of(new Relation(source, alias, null, List.of(), columns)))
            .toList();
      }
      default -> {
        // A join under a lateral view, a unique join or a table function.
        List<Relation> inside =
            source.children().stream()
                .filter(
                    part ->
                        Join.Kind.of(part) != null
                            || part.is(
                                HiveParser.TOK_TABREF,
                                HiveParser.TOK_SUBQUERY,
                                HiveParser.TOK_PTBLFUNCTION))
                .flatMap(part -> relationsOf(part).stream())
                .toList();
        yield inside.isEmpty()
            ? List.of(new Relation(source, "", null, List.of(), List.of()))
            : inside;
      }
    };
  }

  private Relation tableOrCte(Node reference) {
    TableName name = TableName.of(reference.child(0));
    String alias = reference.find(HiveParser.Identifier).map(Node::name).orElse(name.name());
    CommonTable common = name.database().isEmpty() ? commonTables.get(name.name()) : null;
    return common == null
        ? new Relation(reference, alias, name, List.of(), List.of())
        : new Relation(reference, alias, null, common.blocks(), namesIn(common.definition));
  }

  private List<Block> blocksOf(Node queryOrUnion) {
    return queryOrUnion.is(HiveParser.TOK_QUERY)
        ? List.of(new Block(queryOrUnion, this, outer, all))
        : queryOrUnion.children().stream().flatMap(operand -> blocksOf(operand).stream()).toList();
  }

  private static List<String> namesIn(Node node) {
    return node.children(HiveParser.TOK_TABCOLNAME)
        .flatMap(list -> list.children().stream())
        .map(Node::name)
        .toList();
  }

  /** Returns the first source, and then the right one of each join. */
  public List<Source> sources() {
    return sources;
  }

  public List<Join> joins() {
    return joins;
  }

  public List<Branch> branches() {
    return branches;
  }

  public List<Relation> relations() {
    return sources.stream().flatMap(source -> source.relations().stream()).toList();
  }

  Stream<Relation> allRelations() {
    return Stream.concat(
        relations().stream().flatMap(Relation::all),
        subqueries.values().stream().flatMap(Block::allRelations));
  }

  /** Returns whether its {@code FROM} clause joins in a form that has no list of {@link #joins}. */
  public boolean joinsOtherwise() {
    return sources.stream()
        .flatMap(source -> Branch.outsideSubqueries(source.node()))
        .anyMatch(node -> Join.Kind.of(node) != null || node.is(HiveParser.TOK_UNIQUEJOIN));
  }

  /** Returns the definitions of the CTEs that it may read. */
  public List<Node> commonTables() {
    return commonTables.values().stream().map(common -> common.definition).toList();
  }

  /**
   * Returns the name by which a user knows a join: that of its right table, unless that is here
   * twice.
   */
  public String nameOf(Join join) {
    Relation right = join.right().relation();
    return relations().stream().filter(other -> other.name().equals(right.name())).count() == 1
        ? right.name()
        : right.alias();
  }
}

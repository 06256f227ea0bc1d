package io.hivejoin.verify;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.hivejoin.script.Directive;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Block;
import io.hivejoin.script.query.Column;
import io.hivejoin.script.query.Expression;
import io.hivejoin.script.query.Join;
import io.hivejoin.script.query.Names;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.Reference;
import io.hivejoin.script.query.Relation;
import io.hivejoin.script.query.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The joins of a query block as the account follows them: in order, each with its keys, and each
 * condition at the step where it applies.
 */
public final class JoinChain {
  /**
   * A join that is followed.
   *
   * @param source the place of its right side among the block's sources
   * @param keys each with its left side first
   * @param rightFilters what a right row must meet to take part
   * @param others the rest of its condition
   */
  public record Link(
      Join join,
      int source,
      List<Expression.Equality> keys,
      List<Expression> rightFilters,
      List<Expression> others) {}

  /** A join that is not followed, and why. */
  public record Gap(Join join, String reason) {}

  final Block block;
  final Names names;
  final List<Expression> firstFilters = new ArrayList<>();
  // The conditions of WHERE that apply after the joins.
  final List<Expression> lastFilters = new ArrayList<>();
  private final List<Link> links = new ArrayList<>();
  private final List<Gap> gaps = new ArrayList<>();
  private final Set<Integer> joined = new HashSet<>(Set.of(0));

  /** Returns the chains of a statement, in the order in which they are written. */
  public static List<JoinChain> allIn(ParsedStatement statement, Names names) {
    return statement.blocks().stream()
        .filter(block -> !block.joins().isEmpty())
        .sorted(Comparator.comparingInt(block -> block.joins().get(0).right().node().span().end()))
        .map(block -> new JoinChain(block, names))
        .toList();
  }

  private JoinChain(Block block, Names names) {
    this.block = block;
    this.names = names;
    // The branches of a multi-insert share the joins, and each filters after them.
    if (block.branches().size() == 1) {
      block.branches().get(0).conditions().stream()
          .flatMap(condition -> names.expression(condition, block).withSharedKeys())
          .forEach(lastFilters::add);
    }
    boolean addsLeftNulls =
        block.joins().stream().anyMatch(join -> join.kind().keepsUnmatchedRight());
    firstFilters.addAll(
        addsLeftNulls
            ? partitionFilters(0, true)
            : take(condition -> Set.of(0).containsAll(condition.sources())));
    List<Join> waiting = new ArrayList<>(block.joins());
    String obstacle = block.sources().get(0).chance().map(JoinChain::byChance).orElse("");
    while (!waiting.isEmpty() && obstacle.isEmpty()) {
      Join next = nextOf(waiting);
      obstacle = follow(next);
      if (obstacle.isEmpty()) {
        waiting.remove(next);
      }
    }
    for (Join join : waiting) {
      gaps.add(
          new Gap(join, gaps.isEmpty() ? obstacle : "it comes after a join that is not accounted"));
    }
  }

  private static String byChance(String cause) {
    return "it uses " + cause + ", so a second reading could give other rows";
  }

  /**
   * In a list of tables with commas, one that has no key yet waits for the table that brings it.
   */
  private Join nextOf(List<Join> waiting) {
    return waiting.stream()
        .takeWhile(JoinChain::takesKeysFromWhere)
        .filter(
            join ->
                lastFilters.stream()
                    .anyMatch(condition -> keyOf(condition, placeOf(join)).isPresent()))
        .findFirst()
        .orElse(waiting.get(0));
  }

  private static boolean takesKeysFromWhere(Join join) {
    return join.kind() == Join.Kind.INNER && join.on().isEmpty() && join.using().isEmpty();
  }

  private int placeOf(Join join) {
    return block.joins().indexOf(join) + 1;
  }

  /** Adds the link of a join, or returns why there can be none. */
  private String follow(Join join) {
    int source = placeOf(join);
    Link link = new Link(join, source, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    List<Expression> conditions =
        new ArrayList<>(
            join.on().stream()
                .flatMap(on -> names.condition(on, block, join).withSharedKeys())
                .toList());
    Optional<String> chance =
        Stream.concat(
                join.right().chance().stream(),
                conditions.stream().flatMap(on -> on.chance().stream()))
            .findFirst();
    if (chance.isPresent()) {
      return byChance(chance.get());
    }
    if (!conditions.stream().allMatch(on -> on.isSelfContained() && !on.hasSubquery())
        || !addUsing(link)) {
      return "its condition has a subquery, or a name that is no column of its tables";
    }
    boolean nullsMayCome =
        join.kind().keepsUnmatchedLeft()
            || block.joins().stream()
                .skip(source)
                .anyMatch(later -> later.kind().keepsUnmatchedRight());
    // WHERE cannot stand in for ON where a later join keeps the rows that find no partner.
    if (join.kind() == Join.Kind.INNER
        && join.using().isEmpty()
        && conditions.stream().noneMatch(on -> keyOf(on, source).isPresent())
        && !nullsMayCome) {
      conditions.addAll(take(condition -> keyOf(condition, source).isPresent()));
    }
    for (Expression condition : conditions) {
      boolean onRightAlone =
          condition.sources().equals(Set.of(source)) && !join.kind().keepsUnmatchedRight();
      keyOf(condition, source)
          .ifPresentOrElse(
              link.keys()::add,
              () -> (onRightAlone ? link.rightFilters() : link.others()).add(condition));
    }
    if (link.keys().isEmpty()) {
      return "it has no equal keys";
    }
    link.rightFilters().addAll(partitionFilters(source, nullsMayCome));
    links.add(link);
    joined.add(source);
    return "";
  }

  private boolean addUsing(Link link) {
    List<Relation> left =
        block.sources().stream()
            .limit(link.source())
            .flatMap(source -> source.relations().stream())
            .toList();
    for (String column : link.join().using()) {
      names
          .among(left, column, block)
          .ifPresent(
              first ->
                  names
                      .among(link.join().right().relations(), column, block)
                      .ifPresent(
                          second ->
                              link.keys()
                                  .add(
                                      new Expression.Equality(
                                          new Expression(first), new Expression(second), false))));
    }
    return link.keys().size() == link.join().using().size();
  }

  private Optional<Expression.Equality> keyOf(Expression condition, int source) {
    return condition.equality().stream()
        .filter(equality -> isPlain(condition))
        .flatMap(equality -> Stream.of(equality, equality.swapped()))
        .filter(
            key ->
                key.right().sources().equals(Set.of(source))
                    && !key.left().sources().isEmpty()
                    && joined.containsAll(key.left().sources()))
        .findFirst();
  }

  /** Returns whether a condition gives the same over copies of its columns. */
  static boolean isPlain(Expression condition) {
    return condition.isSelfContained() && !condition.hasSubquery() && condition.chance().isEmpty();
  }

  private List<Expression> take(Predicate<Expression> wanted) {
    List<Expression> taken =
        lastFilters.stream()
            .filter(
                condition ->
                    condition.isSelfContained()
                        && condition.chance().isEmpty()
                        && wanted.test(condition))
            .toList();
    lastFilters.removeAll(taken);
    return taken;
  }

  /** Where an outer join puts NULLs for a table, a condition that NULLs meet needs all its rows. */
  private List<Expression> partitionFilters(int source, boolean nullsMayCome) {
    return lastFilters.stream()
        .filter(condition -> isPlain(condition) && condition.sources().equals(Set.of(source)))
        .filter(
            condition ->
                condition.references().stream()
                    .map(Reference::column)
                    .map(Column::copied)
                    .allMatch(origins -> origins.size() == 1 && origins.get(0).partitions()))
        .filter(condition -> !nullsMayCome || condition.rejectsNull())
        .toList();
  }

  public Block block() {
    return block;
  }

  public List<Link> links() {
    return links;
  }

  public List<Gap> gaps() {
    return gaps;
  }

  /** Returns whether each row that the joins give is one row of the block. */
  public boolean givesEachJoinedRow() {
    return isRowwise() && lastFilters.isEmpty();
  }

  /** Returns whether the block does nothing after its joins but filter and select. */
  public boolean isRowwise() {
    return gaps.isEmpty() && block.branches().size() == 1 && block.branches().get(0).isRowwise();
  }

  /**
   * Returns whether both sides of a join read the same tables, so that some rows must lack a
   * partner.
   */
  public boolean isSelfJoin(Link link) {
    List<TableName> tables = link.join().right().tablesBelow();
    return !tables.isEmpty()
        && link.keys().get(0).left().sources().stream()
            .allMatch(source -> block.sources().get(source).tablesBelow().equals(tables));
  }

  /** Returns whether the rows that the first table's conditions drop can go on as dead ones. */
  public boolean canCountFiltered() {
    return firstFilters.stream().allMatch(JoinChain::isPlain)
        && links.stream().noneMatch(link -> link.join().kind().keepsUnmatchedRight());
  }

  /** Returns whether the conditions on the first table also rule out right rows of a join. */
  public boolean firstNarrows(Link link) {
    return !firstFilters.isEmpty()
        && canCountFiltered()
        && link.keys().stream()
            .allMatch(
                key ->
                    !key.nullMatches()
                        && key.left().column().filter(left -> left.source() == 0).isPresent());
  }

  /** Returns the column of the first table that the statement's {@code @weight} names. */
  public Optional<Reference> weight(HqlStatement statement) {
    return Streams.stream(Iterables.filter(statement.directives(), Directive.Weight.class))
        .flatMap(
            weight ->
                names.among(block.sources().get(0).relations(), weight.column(), block).stream())
        .findFirst();
  }

  /**
   * Returns whether its audit holds queries of the user's, which must be planned as the statement's
   * are.
   */
  boolean hasQueriesInside() {
    return firstFilters.stream().anyMatch(Expression::hasSubquery)
        || block.relations().stream().anyMatch(relation -> relation.table().isEmpty());
  }
}

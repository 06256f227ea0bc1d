package io.hivejoin.script.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** An expression of a block, with the columns that it uses. */
public final class Expression {
  /** The two sides of {@code =} or, if NULL matches NULL, of {@code <=>}. */
  public record Equality(Expression left, Expression right, boolean nullMatches) {
    public Equality swapped() {
      return new Equality(right, left, nullMatches);
    }

    /** Returns whether both sides are columns of one type, whose equal values look alike. */
    public boolean needsNoConversion() {
      return left.type().equals(right.type())
          && left.type()
              .filter(type -> !type.equals("float") && !type.equals("double"))
              .isPresent();
    }
  }

  private static final Set<String> TESTS = Set.of("in", "between", "isnotnull");
  private static final Set<String> CHOICES =
      Set.of(
          "coalesce",
          "nvl",
          "nullif",
          "if",
          "when",
          "case",
          "trim",
          "ltrim",
          "rtrim",
          "max",
          "min",
          "greatest",
          "least",
          "first_value",
          "last_value",
          "lag",
          "lead");

  // Null for a column that the statement implies, by a star or USING.
  private final @Nullable Node node;
  private final Block block;
  private final Map<Node, Reference> written = new LinkedHashMap<>();
  private final List<Reference> references = new ArrayList<>();
  private final List<Node> unknown = new ArrayList<>();
  private final Function<Node, Expression> parts;

  public Expression(Reference column) {
    node = null;
    block = column.block();
    references.add(column);
    parts = part -> this;
  }

  Expression(Node node, Block block, List<Relation> visible, Names names) {
    this.node = node;
    this.block = block;
    parts = part -> new Expression(part, block, visible, names);
    collect(node, block, part -> names.resolve(part, block, visible), names);
  }

  private void collect(
      Node part, Block scope, Function<Node, Optional<Reference>> resolver, Names names) {
    Optional<Reference> column = resolver.apply(part);
    Block subquery = scope.subqueries.get(part);
    if (column.isPresent()) {
      if (!isInside(column.get().block())) {
        written.put(part, column.get());
        references.add(column.get());
      }
    } else if (part.is(HiveParser.TOK_TABLE_OR_COL)
        || (Names.isQualified(part) && resolver.apply(part.child(0)).isEmpty())) {
      unknown.add(part);
    } else if (subquery != null) {
      Stream.concat(
              subquery.branches().stream().map(branch -> branch.insert),
              subquery.joins().stream().flatMap(join -> join.on().stream()))
          .forEach(
              clause -> collect(clause, subquery, inner -> names.resolve(inner, subquery), names));
    } else {
      part.children().forEach(child -> collect(child, scope, resolver, names));
    }
  }

  private boolean isInside(Block other) {
    return other.outer != null && (other.outer.equals(block) || isInside(other.outer));
  }

  /** Returns the columns that it uses of its own block, and of those around it. */
  public List<Reference> references() {
    return references;
  }

  /** Returns the names in it that are no known column. */
  List<Node> unknownNames() {
    return unknown;
  }

  /** Returns whether all names in it are columns of its own block, or of a subquery in it. */
  public boolean isSelfContained() {
    return unknown.isEmpty()
        && references.stream().allMatch(reference -> reference.block().equals(block));
  }

  public boolean hasSubquery() {
    return node != null && node.all(HiveParser.TOK_QUERY).findAny().isPresent();
  }

  /** Returns the places, among its block's sources, of those that it uses. */
  public Set<Integer> sources() {
    return references.stream().map(Reference::source).collect(Collectors.toSet());
  }

  /** Returns the column, if that is all it is. */
  public Optional<Reference> column() {
    return node == null ? Optional.of(references.get(0)) : Optional.ofNullable(written.get(node));
  }

  /** Returns the type of the one table's column that it is a copy of. */
  private Optional<String> type() {
    return column()
        .map(reference -> reference.column().copied())
        .filter(origins -> origins.size() == 1)
        .map(origins -> origins.get(0).type());
  }

  public Optional<Equality> equality() {
    return Optional.ofNullable(node)
        .filter(equal -> equal.is(HiveParser.EQUAL, HiveParser.EQUAL_NS))
        .map(
            equal ->
                new Equality(
                    parts.apply(equal.child(0)),
                    parts.apply(equal.child(1)),
                    equal.is(HiveParser.EQUAL_NS)));
  }

  /** Returns it, and the equalities between tables that each branch of its OR demands. */
  public Stream<Expression> withSharedKeys() {
    List<List<Expression>> branches =
        node == null || !node.is(HiveParser.KW_OR)
            ? List.of(List.of())
            : node.operands(HiveParser.KW_OR).stream()
                .map(branch -> branch.operands(HiveParser.KW_AND).stream().map(parts).toList())
                .toList();
    return Stream.concat(
        Stream.of(this),
        branches.get(0).stream()
            .filter(part -> part.equality().isPresent() && part.sources().size() > 1)
            .filter(
                key ->
                    branches.stream()
                        .allMatch(
                            branch ->
                                branch.stream()
                                    .anyMatch(part -> part.toString().equals(key.toString())))));
  }

  /** Returns whether its form shows that it is never true when its columns are NULL. */
  public boolean rejectsNull() {
    return node != null && rejectsNull(node);
  }

  private boolean rejectsNull(Node part) {
    if (part.is(HiveParser.KW_OR)) {
      return part.children().stream().allMatch(this::rejectsNull);
    }
    if (part.is(HiveParser.KW_AND)) {
      return part.children().stream().anyMatch(this::rejectsNull);
    }
    boolean compares =
        TESTS.contains(part.function())
            || part.is(
                HiveParser.EQUAL,
                HiveParser.NOTEQUAL,
                HiveParser.LESSTHAN,
                HiveParser.LESSTHANOREQUALTO,
                HiveParser.GREATERTHAN,
                HiveParser.GREATERTHANOREQUALTO,
                HiveParser.KW_LIKE);
    return compares && part.children().stream().anyMatch(written::containsKey);
  }

  /** Returns the columns whose values it may take, and not those that only choose among them. */
  public List<Reference> values() {
    return node == null ? references : valuesOf(node, part -> true).toList();
  }

  /** Returns those of the {@link #values} that may come out as they are. */
  public List<Reference> passedOn() {
    return node == null
        ? references
        : valuesOf(node, part -> CHOICES.contains(part.function())).toList();
  }

  private Stream<Reference> valuesOf(Node part, Predicate<Node> passes) {
    Reference column = written.get(part);
    if (column != null) {
      return Stream.of(column);
    }
    if (!passes.test(part)) {
      return Stream.empty();
    }
    int last = part.children().size() - 1;
    IntPredicate isValue =
        switch (part.function()) {
          case "if" -> index -> index > 1;
          case "when" -> index -> index % 2 == 0 || index == last;
          case "case" -> index -> index > 1 && (index % 2 == 1 || index == last);
          default -> index -> true;
        };
    return IntStream.rangeClosed(0, last)
        .filter(isValue)
        .mapToObj(part::child)
        .flatMap(child -> valuesOf(child, passes));
  }

  /** Returns what would make its value differ from one run to the next. */
  public Optional<String> chance() {
    return Optional.ofNullable(node).flatMap(Chance::in);
  }

  /** Returns it as written, with the given changes to the statement. */
  public String text(Edits edits) {
    return node == null ? references.get(0).hql() : edits.of(node.span());
  }

  /** Returns it with other names for its columns. */
  public String text(Function<Reference, String> newName) {
    if (node == null || column().isPresent()) {
      return newName.apply(references.get(0));
    }
    Edits edits = node.edits();
    written.forEach((place, column) -> edits.replace(place.span(), newName.apply(column)));
    return edits.of(node.span());
  }

  @Override
  public String toString() {
    return node == null
        ? references.get(0).column().name()
        : StringUtils.normalizeSpace(node.text());
  }
}

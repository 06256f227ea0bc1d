package io.hivejoin.generated;

import com.google.common.collect.Sets;
import io.hivejoin.generated.Chain.Join;
import io.hivejoin.generated.Chain.Kind;
import io.hivejoin.generated.Chain.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes one query. Each subquery has one column of each {@link Type}. */
final class QueryGenerator {
  private static final List<Kind> KINDS =
      List.of(
          Kind.INNER,
          Kind.INNER,
          Kind.INNER,
          Kind.LEFT,
          Kind.LEFT,
          Kind.LEFT,
          Kind.LEFT,
          Kind.RIGHT,
          Kind.RIGHT,
          Kind.FULL,
          Kind.FULL,
          Kind.SEMI,
          Kind.CROSS,
          Kind.COMMA);

  private record Input(Source source, Scope scope) {}

  /** What follows FROM, with any WHERE. */
  private record Rows(Sql sql, Scope scope) {}

  private final boolean mustJoin;
  private final Map<Integer, Chain> chainsByStart = new TreeMap<>();
  private final List<String> withNames = new ArrayList<>();
  private int aliases;

  QueryGenerator(boolean mustJoin) {
    this.mustJoin = mustJoin;
  }

  Query query(Dice dice) {
    Sql with = Sql.NOTHING;
    if (dice.chance("with", 15)) {
      with = Sql.of("WITH c AS (%s) ", union(dice.at("with"), Scope.TYPES, 1));
      withNames.add("c");
    }
    List<Type> types = Scope.TYPES.stream().filter(type -> dice.chance("show" + type, 60)).toList();
    Sql sql =
        Sql.of(
            "%s%s",
            with, union(dice.at("body"), types.isEmpty() ? List.of(Type.INTEGER) : types, 0));
    return new Query(
        sql.hive(),
        sql.duck(),
        with,
        List.copyOf(chainsByStart.values()),
        !dice.chance("shuffle", 40));
  }

  private Sql union(Dice dice, List<Type> types, int level) {
    if (!dice.chance("union", 14)) {
      Sql block = block(dice, types, level, level == 0);
      return dice.chance("limit", 10) ? firstRows(dice.at("limit"), block, types) : block;
    }
    return Sql.of(
        "%s %s %s",
        block(dice, types, level, false),
        dice.pick(
            "operation",
            "UNION ALL",
            "UNION ALL",
            "UNION ALL",
            "UNION",
            "UNION",
            "EXCEPT",
            "INTERSECT",
            "EXCEPT ALL"),
        block(dice.at("second"), types, level + 1, false));
  }

  private static Sql firstRows(Dice dice, Sql block, List<Type> types) {
    List<Sql> keys =
        types.stream().map(type -> Summaries.sortKey(dice.at(type), Sql.of(type.column))).toList();
    return Sql.of(
        "SELECT * FROM (%s) sorted%s LIMIT %s",
        block, Sql.list(" ORDER BY ", ", ", keys), 1 + dice.below("rows", 5));
  }

  private Sql block(Dice dice, List<Type> types, int level, boolean last) {
    boolean joins = mustJoin && level == 0;
    Rows rows =
        !joins && dice.chance("lateral", 10)
            ? lateralView(dice.at("from"), level)
            : chain(dice.at("from"), level, joins);
    Scope scope = rows.scope;
    Function<Type, Sql> plain = type -> scope.value(dice.at(type), type, 2);
    return switch (dice.below("kind", 10)) {
      case 5 -> Sql.of("SELECT DISTINCT %s FROM %s", columns(types, plain), rows.sql);
      case 6, 7 -> grouped(dice, types, rows, last);
      case 8, 9 ->
          Sql.of(
              "SELECT %s FROM %s",
              columns(
                  types,
                  type ->
                      dice.at(type).chance("window", 60)
                          ? Summaries.window(dice.at(type), scope, type, last)
                          : plain.apply(type)),
              rows.sql);
      default -> Sql.of("SELECT %s FROM %s", columns(types, plain), rows.sql);
    };
  }

  private static Sql columns(List<Type> types, Function<Type, Sql> value) {
    return Sql.list(
        "",
        ", ",
        types.stream().map(type -> Sql.of("%s AS %s", value.apply(type), type.column)).toList());
  }

  private static Sql grouped(Dice dice, List<Type> types, Rows rows, boolean last) {
    List<Sql> keys = new ArrayList<>();
    boolean rollUp = dice.chance("rollUp", 12);
    Sql columns =
        columns(
            types,
            type -> {
              Dice column = dice.at(type);
              if (column.chance("key", 45)) {
                keys.add(rows.scope.value(column, type, rollUp ? 0 : 1));
                return keys.get(keys.size() - 1);
              }
              return last && type == Type.DECIMAL && column.chance("average", 30)
                  ? Summaries.average(column, rows.scope)
                  : Summaries.aggregate(column, rows.scope, type);
            });
    if (keys.isEmpty()) {
      return Sql.of("SELECT %s FROM %s", columns, rows.sql);
    }
    Sql having =
        dice.chance("having", 25)
            ? Sql.of(
                " HAVING %s >= %s",
                Summaries.aggregate(dice.at("having"), rows.scope, Type.INTEGER),
                Scope.literal(dice.at("having"), Type.INTEGER))
            : Sql.NOTHING;
    return Sql.of(
        "SELECT %s FROM %s GROUP BY " + (rollUp ? "ROLLUP (%s)" : "%s") + "%s",
        columns,
        rows.sql,
        Sql.list("", ", ", keys),
        having);
  }

  private Input input(Dice dice, int level) {
    String alias = "t" + ++aliases;
    if (!withNames.isEmpty() && dice.chance("named", 50)) {
      return new Input(new Source(Sql.of(withNames.get(0)), alias), Scope.ofSubquery(alias));
    }
    if (level < 2 && dice.chance("subquery", level == 0 ? 22 : 8)) {
      Sql subquery = Sql.of("(%s)", union(dice.at("subquery"), Scope.TYPES, level + 1));
      return new Input(new Source(subquery.closed(), alias), Scope.ofSubquery(alias));
    }
    return new Input(
        new Source(Sql.of(dice.pick("table", Tables.CHOICES)), alias), Scope.ofTable(alias));
  }

  private Rows chain(Dice dice, int level, boolean joinsAlways) {
    int start = aliases;
    Input first = input(dice, level);
    Scope scope = first.scope;
    List<Join> joins = new ArrayList<>();
    List<Sql> where = new ArrayList<>();
    List<Integer> chances = level == 0 ? List.of(55, 30, 15) : List.of(35, 8);
    for (int n = 0; n < chances.size(); n++) {
      Dice step = dice.at("join" + n);
      if (step.chance("present", chances.get(n)) || (joinsAlways && n == 0)) {
        Input right = input(step, level);
        Join join = join(step, joins.isEmpty() ? first.source : null, scope, right);
        joins.add(join);
        if (join.kind() == Kind.COMMA) {
          where.add(scope.key(step.at("key"), right.scope));
        }
        if (join.kind() != Kind.SEMI) {
          scope = scope.and(right.scope);
        }
      }
    }
    where.addAll(conjuncts(dice.at("where"), scope));
    Chain chain = new Chain(first.source, joins, where);
    if (!joins.isEmpty()) {
      chainsByStart.put(start, chain);
    }
    return new Rows(
        Sql.of("%s%s", chain.from(joins.size()), Sql.list(" WHERE ", " AND ", where)), scope);
  }

  /** USING needs a left side that is one source, since all sources have the same columns. */
  private static Join join(Dice dice, @Nullable Source onlyLeft, Scope left, Input right) {
    Kind kind = dice.pick("kind", KINDS);
    if (kind == Kind.CROSS || kind == Kind.COMMA) {
      return new Join(kind, right.source, null, List.of());
    }
    List<Sql> on = new ArrayList<>();
    if (onlyLeft != null && kind != Kind.SEMI && dice.chance("using", 10)) {
      Type type = dice.pick("type", Scope.TYPES);
      Sql same =
          Sql.of(
              "%s = %s",
              Scope.Column.of(onlyLeft.alias(), type.column, type).sql(),
              Scope.Column.of(right.source.alias(), type.column, type).sql());
      return new Join(kind, right.source, same, List.of(type.column));
    }
    if (dice.chance("unequal", 5)) {
      on.add(
          Sql.of(
              "%s < %s",
              left.column(dice.at("x"), Type.INTEGER),
              right.scope.column(dice.at("y"), Type.INTEGER)));
    } else {
      on.add(left.key(dice.at("key"), right.scope));
    }
    if (dice.chance("secondKey", 15)) {
      on.add(left.key(dice.at("secondKey"), right.scope));
    }
    if (dice.chance("residual", 30)) {
      on.add(
          dice.pick("side", List.of(right.scope, left, left.and(right.scope)))
              .test(dice.at("residual"), 1));
    }
    return new Join(kind, right.source, Sql.list("", " AND ", on), List.of());
  }

  private List<Sql> conjuncts(Dice dice, Scope scope) {
    List<Sql> conjuncts = new ArrayList<>();
    if (dice.chance("first", 40)) {
      conjuncts.add(scope.test(dice.at("first"), 2));
    }
    if (dice.chance("second", 12)) {
      conjuncts.add(scope.test(dice.at("second"), 0));
    }
    if (dice.chance("subquery", 10)) {
      conjuncts.add(subqueryTest(dice.at("subquery"), scope));
    }
    return conjuncts;
  }

  private Sql subqueryTest(Dice dice, Scope outer) {
    String alias = "t" + ++aliases;
    Scope inner = Scope.ofTable(alias);
    Type type = dice.pick("type", Scope.TYPES);
    int form = dice.below("form", 3);
    List<Sql> where = new ArrayList<>();
    if (form == 1 || dice.chance("correlated", 30)) {
      Type key = dice.pick("keyType", Scope.TYPES);
      where.add(
          Sql.of(
              "%s = %s", inner.column(dice.at("inner"), key), outer.column(dice.at("outer"), key)));
    }
    if (dice.chance("filtered", 50)) {
      where.add(inner.test(dice.at("filter"), 0));
    }
    Sql from =
        Sql.of(
            "FROM %s %s%s",
            dice.pick("table", Tables.CHOICES), alias, Sql.list(" WHERE ", " AND ", where));
    String not = dice.chance("not", 50) ? "NOT " : "";
    Sql x = outer.column(dice.at("x"), type);
    Sql test =
        switch (form) {
          case 0 ->
              Sql.of("%s %sIN (SELECT %s %s)", x, not, inner.column(dice.at("y"), type), from);
          case 1 -> Sql.of("%sEXISTS (SELECT 1 %s)", not, from);
          default ->
              Sql.of(
                  "%s >= (SELECT %s %s)", x, Summaries.aggregate(dice.at("y"), inner, type), from);
        };
    return new Sql(test.hive(), test.duck(), Sets.difference(test.aliases(), Set.of(alias)));
  }

  private Rows lateralView(Dice dice, int level) {
    Input input = input(dice, level);
    String alias = "t" + ++aliases;
    boolean split = dice.chance("split", 40);
    Type type = split ? Type.STRING : dice.pick("type", List.of(Type.INTEGER, Type.STRING));
    Sql x = input.scope.column(dice.at("x"), type);
    Sql array =
        split
            ? Sql.either("SPLIT(%s, 'b')", "STRING_SPLIT(%s, 'b')", x)
            : Sql.either("ARRAY(%s, %s)", "[%s, %s]", x, Scope.literal(dice, type));
    Sql view =
        dice.chance("outer", 40)
            ? Sql.either(
                "LATERAL VIEW OUTER EXPLODE(%s) %s AS e",
                "LEFT JOIN LATERAL (SELECT UNNEST(%s) AS e) %s ON TRUE", array, alias)
            : Sql.either(
                "LATERAL VIEW EXPLODE(%s) %s AS e",
                "CROSS JOIN LATERAL (SELECT UNNEST(%s) AS e) %s", array, alias);
    Scope scope = new Scope(List.of(Scope.Column.of(alias, "e", type)), List.of()).and(input.scope);
    return new Rows(
        Sql.of(
            "%s %s%s",
            input.source.withAlias(),
            view,
            Sql.list(" WHERE ", " AND ", conjuncts(dice.at("where"), scope))),
        scope);
  }
}

package io.hivejoin.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The columns that expressions can use, and the expressions over them.
 *
 * @param identity columns that tell all rows apart, or none if there are no such columns
 */
record Scope(List<Column> columns, List<Sql> identity) {
  record Column(Sql sql, Type type) {
    static Column of(String alias, String name, Type type) {
      return new Column(new Sql(alias + "." + name, alias + "." + name, Set.of(alias)), type);
    }
  }

  static final List<Type> TYPES = List.of(Type.values());

  static Scope ofSubquery(String alias) {
    return new Scope(
        TYPES.stream().map(type -> Column.of(alias, type.column, type)).toList(), List.of());
  }

  static Scope ofTable(String alias) {
    List<Column> columns = new ArrayList<>(ofSubquery(alias).columns);
    Column id = Column.of(alias, "id", Type.INTEGER);
    columns.addAll(
        List.of(
            id,
            Column.of(alias, "b", Type.INTEGER),
            Column.of(alias, "w", Type.DECIMAL),
            Column.of(alias, "p", Type.STRING)));
    return new Scope(columns, List.of(id.sql));
  }

  Scope and(Scope other) {
    return new Scope(
        Stream.concat(columns.stream(), other.columns.stream()).toList(),
        identity.isEmpty() || other.identity.isEmpty()
            ? List.of()
            : Stream.concat(identity.stream(), other.identity.stream()).toList());
  }

  Sql column(Dice dice, Type type) {
    return dice.pick("column", columns.stream().filter(column -> column.type == type).toList()).sql;
  }

  /** Returns a value that uses a column. */
  Sql value(Dice dice, Type type, int depth) {
    if (depth == 0 || !dice.chance("computed", 45)) {
      return column(dice, type);
    }
    Sql x = value(dice.at("x"), type, depth - 1);
    Sql y = operand(dice.at("y"), type, depth - 1);
    return switch (dice.below("form", 10)) {
      case 0 -> Sql.of("COALESCE(%s, %s)", x, y);
      case 1 -> Sql.of("NULLIF(%s, %s)", x, y);
      case 2 ->
          Sql.of(
              "CASE WHEN %s THEN %s ELSE %s END",
              test(dice.at("if"), depth - 1), operand(dice.at("z"), type, depth - 1), y);
      case 3 ->
          Sql.of(
              "CASE WHEN %s THEN %s WHEN %s THEN %s END",
              test(dice.at("if"), depth - 1), x, test(dice.at("else"), 0), y);
      default -> function(dice, type, x, y, depth - 1);
    };
  }

  private Sql operand(Dice dice, Type type, int depth) {
    return dice.chance("literal", 40) ? literal(dice, type) : value(dice, type, depth);
  }

  static Sql literal(Dice dice, Type type) {
    return Sql.of(dice.pick("value", type.literals));
  }

  private Sql function(Dice dice, Type type, Sql x, Sql y, int depth) {
    int function = dice.below("function", 10);
    String operator = dice.pick("operator", "+", "-", "*");
    Dice z = dice.at("z");
    return switch (type) {
      case INTEGER ->
          switch (function) {
            case 4 -> Sql.of("(%s %% 3)", x);
            case 5 -> Sql.of("ABS(%s)", x);
            case 6 -> Sql.of("LENGTH(%s)", value(z, Type.STRING, depth));
            case 7 -> Sql.of("MONTH(%s)", value(z, Type.DATE, depth));
            case 8 ->
                Sql.either(
                    "CAST(%s AS INT)", "CAST(TRUNC(%s) AS INT)", value(z, Type.DECIMAL, depth));
            default -> Sql.of("(%s %s %s)", x, operator, y);
          };
      case DECIMAL ->
          switch (function) {
            case 4 -> Sql.of("(%s %s %s)", x, operator, operand(z, Type.INTEGER, depth));
            case 5 -> Sql.of("ROUND(%s, 1)", x);
            case 6 -> Sql.of("CAST(%s AS DECIMAL(12, 2))", value(z, Type.INTEGER, depth));
            case 7 -> Sql.of("(%s %s %s)", y, operator, x);
            case 8 -> Sql.of("ABS(%s)", x);
            default -> Sql.of("(%s %s %s)", x, operator, y);
          };
      case STRING ->
          switch (function) {
            case 4, 5 -> Sql.of("UPPER(%s)", x);
            case 6 -> Sql.of("SUBSTR(%s, 2, 1)", x);
            case 7 -> Sql.of("TRIM(%s)", x);
            case 8 -> Sql.of("CAST(%s AS STRING)", column(z, Type.INTEGER));
            default -> Sql.either("CONCAT(%s, %s)", "(%s || %s)", x, y);
          };
      case DATE ->
          function < 6
              ? Sql.either("DATE_ADD(%s, %s)", "(%s + %s)", x, literal(z, Type.INTEGER))
              : Sql.of("CAST(LAST_DAY(%s) AS DATE)", x);
    };
  }

  /** Returns a condition that needs no brackets beside AND. */
  Sql test(Dice dice, int depth) {
    if (depth > 0 && dice.chance("compound", 30)) {
      Sql left = test(dice.at("left"), depth - 1);
      Sql right = test(dice.at("right"), depth - 1);
      return Sql.of(
          dice.pick(
              "logic",
              "(%s OR %s)",
              "(%s OR %s)",
              "(%s AND %s)",
              "(NOT (%s AND %s))",
              "(NOT (%s))"),
          left,
          right);
    }
    Type type = dice.pick("type", TYPES);
    Sql x = value(dice.at("x"), type, depth);
    Sql y = operand(dice.at("y"), type, depth);
    Sql z = literal(dice.at("z"), type);
    String not = dice.chance("not", 50) ? "NOT " : "";
    return switch (dice.below("form", 12)) {
      case 0, 1 -> Sql.of("(%s IS %sNULL)", x, not);
      case 2 -> Sql.of("(%s %sIN (%s, %s))", x, not, literal(dice, type), z);
      case 3 -> Sql.of("(%s %sBETWEEN %s AND %s)", x, not, y, z);
      case 4 ->
          Sql.of(
              "(%s %sLIKE %s)",
              value(dice.at("x"), Type.STRING, depth),
              not,
              dice.pick("pattern", "'a%'", "'%b'", "'_'", "'%a%'"));
      case 5 -> sameOrBothNull(x, y);
      case 6 ->
          Sql.of(
              "(%s <= %s)",
              value(dice.at("x"), Type.INTEGER, depth), operand(dice.at("y"), Type.DECIMAL, depth));
      default ->
          Sql.of("(%s %s %s)", x, dice.pick("comparison", "=", "<>", "<", "<=", ">", ">="), y);
    };
  }

  static Sql sameOrBothNull(Sql x, Sql y) {
    return Sql.either("(%s <=> %s)", "(%s IS NOT DISTINCT FROM %s)", x, y);
  }

  /** Returns an equality between a value of these columns and one of the other's. */
  Sql key(Dice dice, Scope other) {
    Type type = dice.pick("type", TYPES);
    Type otherType = type == Type.INTEGER && dice.chance("mixed", 15) ? Type.DECIMAL : type;
    int depth = dice.chance("computed", 25) ? 1 : 0;
    Sql x = value(dice.at("x"), type, depth);
    Sql y = other.value(dice.at("y"), otherType, depth);
    return dice.chance("nullSafe", 12) ? sameOrBothNull(x, y) : Sql.of("%s = %s", x, y);
  }
}

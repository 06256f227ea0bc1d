package io.hivejoin.generated;

import java.util.ArrayList;
import java.util.List;

/** Aggregates and window functions whose value does not depend on the order of rows. */
final class Summaries {
  private static final List<String> STARTS =
      List.of("UNBOUNDED PRECEDING", "3 PRECEDING", "1 PRECEDING", "CURRENT ROW", "1 FOLLOWING");
  private static final List<String> ENDS =
      List.of("UNBOUNDED FOLLOWING", "2 FOLLOWING", "1 FOLLOWING", "CURRENT ROW", "1 PRECEDING");

  private Summaries() {}

  static Sql aggregate(Dice dice, Scope scope, Type type) {
    Sql x = scope.value(dice.at("x"), type, 2);
    int form = dice.below("form", 10);
    if (form < 2 || type == Type.STRING || type == Type.DATE) {
      return Sql.of("%s(%s)", dice.pick("extreme", "MIN", "MAX"), x);
    }
    String distinct = dice.chance("distinct", 30) ? "DISTINCT " : "";
    if (form < 5 || type == Type.DECIMAL) {
      return Sql.of("SUM(%s%s)", distinct, x);
    }
    Sql any = scope.value(dice.at("any"), dice.pick("type", Scope.TYPES), 1);
    return switch (form) {
      case 5, 6 -> Sql.of("COUNT(*)");
      case 7 ->
          Sql.either(
              "COUNT(DISTINCT %s, %s)",
              "COUNT(DISTINCT (%1$s, %2$s)) FILTER (%1$s IS NOT NULL AND %2$s IS NOT NULL)",
              x,
              any);
      default -> Sql.of("COUNT(%s%s)", distinct, any);
    };
  }

  /** An average is rounded in each dialect's own way, so only a last result may hold one. */
  static Sql average(Dice dice, Scope scope) {
    return Sql.of(
        "AVG(%s)", scope.value(dice, dice.pick("type", List.of(Type.INTEGER, Type.DECIMAL)), 1));
  }

  static Sql window(Dice dice, Scope scope, Type type, boolean last) {
    Sql x = scope.value(dice.at("x"), type, 1);
    boolean byRow = !scope.identity().isEmpty() && dice.chance("byRow", 65);
    Sql order = order(dice.at("order"), scope, byRow);
    int form = dice.below("form", 10);
    if (type == Type.INTEGER && form >= 8) {
      return Sql.of(
          "%s() OVER (%s)", byRow ? "ROW_NUMBER" : dice.pick("rank", "RANK", "DENSE_RANK"), order);
    }
    if (byRow && form == 7) {
      return Sql.of(
          "%s(%s, %s) OVER (%s)",
          dice.pick("shift", "LAG", "LEAD"), x, 1 + dice.below("by", 2), order);
    }
    Sql window = Sql.of("OVER (%s%s)", order, frame(dice.at("frame"), byRow));
    if (byRow && form >= 5) {
      String end = dice.pick("end", "FIRST_VALUE", "LAST_VALUE");
      return dice.chance("ignoreNulls", 40)
          ? Sql.either("%s(%s) IGNORE NULLS %s", "%s(%s IGNORE NULLS) %s", end, x, window)
          : Sql.of("%s(%s) %s", end, x, window);
    }
    String function =
        switch (type) {
          case INTEGER -> dice.pick("function", "SUM", "COUNT", "MIN", "MAX");
          case DECIMAL -> dice.pick("function", "SUM", "MAX", last ? "AVG" : "SUM");
          case STRING, DATE -> dice.pick("function", "MIN", "MAX");
        };
    return Sql.of("%s(%s) %s", function, x, window);
  }

  private static Sql order(Dice dice, Scope scope, boolean byRow) {
    List<Sql> partition = new ArrayList<>();
    for (int n = dice.below("partitions", 3); n > 0; n--) {
      partition.add(scope.column(dice.at(n), dice.at(n).pick("type", Scope.TYPES)));
    }
    List<Sql> keys =
        new ArrayList<>(List.of(sortKey(dice, scope.column(dice, dice.pick("type", Scope.TYPES)))));
    if (byRow) {
      scope.identity().forEach(id -> keys.add(Sql.of("%s NULLS LAST", id)));
    }
    return Sql.of(
        "%s%s", Sql.list("PARTITION BY ", ", ", partition), Sql.list(" ORDER BY ", ", ", keys));
  }

  static Sql sortKey(Dice dice, Sql value) {
    return Sql.of(
        "%s %s NULLS %s",
        value, dice.pick("direction", "ASC", "DESC"), dice.pick("nulls", "LAST", "FIRST"));
  }

  private static String frame(Dice dice, boolean byRow) {
    if (!byRow) {
      return dice.pick(
          "range",
          "",
          " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING",
          " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING");
    }
    int start = dice.below("start", STARTS.size());
    // A frame may not end before it starts.
    int end = dice.below("end", Math.min(ENDS.size(), 7 - start));
    return " ROWS BETWEEN " + STARTS.get(start) + " AND " + ENDS.get(end);
  }
}

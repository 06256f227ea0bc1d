package io.hivejoin.generated;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A FROM clause, whose joins apply from left to right, and the conjuncts of its WHERE. A conjunct
 * lists only aliases of this chain, even if it holds a subquery.
 */
public record Chain(Source first, List<Join> joins, List<Sql> where) {
  /**
   * A table, the name of a WITH query, or a subquery in brackets. No two sources of a query have
   * one alias.
   */
  public record Source(Sql sql, String alias) {
    public Sql withAlias() {
      return Sql.of("%s %s", sql, alias);
    }
  }

  /**
   * The right side of a SEMI join can be used in its ON only. Hive 4.0.1 cannot parse ANTI JOIN, so
   * an anti join is a NOT EXISTS or NOT IN among the conjuncts.
   */
  public enum Kind {
    INNER(" JOIN", " JOIN"),
    LEFT(" LEFT JOIN", " LEFT JOIN"),
    RIGHT(" RIGHT JOIN", " RIGHT JOIN"),
    FULL(" FULL JOIN", " FULL JOIN"),
    SEMI(" LEFT SEMI JOIN", " SEMI JOIN"),

    CROSS(" CROSS JOIN", " CROSS JOIN"),
    // In Hive a comma binds as tightly as JOIN.
    COMMA(",", " CROSS JOIN");

    private final String hive;
    private final String duck;

    Kind(String hive, String duck) {
      this.hive = hive;
      this.duck = duck;
    }
  }

  /**
   * One step of a chain.
   *
   * @param on null for CROSS and COMMA; for USING, the condition that it stands for
   * @param using the columns, if HiveQL writes the join with USING
   */
  public record Join(Kind kind, Source right, @Nullable Sql on, List<String> using) {
    private Sql sql() {
      Sql source = Sql.either(kind.hive + " %s", kind.duck + " %s", right.withAlias());
      if (on == null) {
        return source;
      }
      return using.isEmpty()
          ? Sql.of("%s ON %s", source, on)
          : Sql.either("%s USING (%3$s)", "%s ON %s", source, on, String.join(", ", using));
    }
  }

  /** Returns what follows FROM, up to and with the given number of joins. */
  public Sql from(int joinCount) {
    return Sql.of(
        "%s%s",
        first.withAlias(),
        Sql.list("", "", joins.stream().limit(joinCount).map(Join::sql).toList()));
  }
}

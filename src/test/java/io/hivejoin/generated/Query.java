package io.hivejoin.generated;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A generated query over {@link Tables}.
 *
 * @param with its WITH clause and a space, or nothing; the sources of its chains may need it
 * @param chains each FROM clause that has a join, in the order in which they begin in the text
 * @param mapJoins what {@code hive.auto.convert.join} should be
 */
public record Query(String hiveQl, String duckSql, Sql with, List<Chain> chains, boolean mapJoins) {
  /** Returns a query of any kind. Each seed gives another. */
  public static Query any(long seed) {
    return new QueryGenerator(false).query(new Dice(seed, "", Set.of(), new HashSet<>()));
  }

  /** Returns a query that has at least one join. */
  public static Query withJoins(long seed) {
    return new QueryGenerator(true).query(new Dice(seed, "", Set.of(), new HashSet<>()));
  }
}

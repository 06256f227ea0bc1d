package io.hivejoin.script.query;

import java.util.List;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/**
 * A join of all that stands to its left with one source.
 *
 * @param on the conditions that AND connects in its {@code ON} clause
 * @param using the columns of its {@code USING} clause
 */
public record Join(Kind kind, Source right, List<Node> on, List<String> using) {
  /** Which rows a join gives. A cross join or a comma is an inner join without a condition. */
  public enum Kind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI;

    static @Nullable Kind of(Node node) {
      return switch (node.type()) {
        case HiveParser.TOK_JOIN, HiveParser.TOK_CROSSJOIN -> INNER;
        case HiveParser.TOK_LEFTOUTERJOIN -> LEFT;
        case HiveParser.TOK_RIGHTOUTERJOIN -> RIGHT;
        case HiveParser.TOK_FULLOUTERJOIN -> FULL;
        case HiveParser.TOK_LEFTSEMIJOIN -> SEMI;

        default -> null;
      };
    }

    public boolean keepsUnmatchedLeft() {
      return this == LEFT || this == FULL;
    }

    public boolean keepsUnmatchedRight() {
      return this == RIGHT || this == FULL;
    }
  }
}

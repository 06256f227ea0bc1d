package io.hivejoin.run;

import static java.util.stream.Collectors.joining;

import io.hivejoin.job.JoinJob;
import io.hivejoin.report.TextReport;
import io.hivejoin.run.input.JoinSide;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.MapJoinSizing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;

/** Fills in the templates of {@code hql/join} for two sides. */
public final class JoinScript implements Program.Body {
  private final JoinSide left;
  private final JoinSide right;
  private final JoinJob.How how;
  private final String relation;
  private final Configuration conf;
  private final int[] rightColumns;
  private final List<String> keyNames;

  public JoinScript(
      JoinSide left, JoinSide right, JoinJob.How how, String relation, Configuration conf) {
    this.left = left;
    this.right = right;
    this.how = how;
    this.relation = relation;
    this.conf = conf;
    int[] rightKeys = right.keys();
    rightColumns =
        how.givesLeftOnly()
            ? new int[0]
            : Arrays.stream(right.shown())
                .filter(column -> !ArrayUtils.contains(rightKeys, column))
                .toArray();
    keyNames = IntStream.rangeClosed(1, rightKeys.length).mapToObj(key -> "key" + key).toList();
  }

  public Variables variables() {
    int[] leftKeys = left.keys();
    int[] rightKeys = right.keys();
    int[] rightKeysAsLeft =
        Arrays.stream(left.shown())
            .map(column -> ArrayUtils.indexOf(leftKeys, column))
            .map(key -> key < 0 ? -1 : rightKeys[key])
            .toArray();
    boolean rightPart = rightColumns.length > 0;
    return new Variables()
        .leavingInitToHive()
        .code("left_header", String.valueOf(left.hasHeader()))
        .code("right_header", String.valueOf(right.hasHeader()))
        .code("left_keys", keysOf(left))
        .code("right_keys", keysOf(right))
        .code("left_line", lineOf(left.shown()))
        .code("right_line", rightPart ? lineOf(rightColumns) : "''")
        .code("right_keys_as_left_line", how.keepsUnmatchedRight() ? lineOf(rightKeysAsLeft) : "''")
        .code("distinct", how.givesLeftOnly() ? "DISTINCT" : "")
        .code("hint", how.keepsUnmatchedRight() ? "" : "/*+ MAPJOIN(right_rows) */")
        .code("outer", how.keepsUnmatchedRight() ? "FULL" : "LEFT")
        .code(
            "condition",
            keyNames.stream()
                .map(key -> "left_rows." + key + " = right_rows." + key)
                .collect(joining(" AND ")))
        .code(
            "left_key_columns",
            keyNames.stream().map(key -> "left_rows." + key).collect(joining(", ")))
        .code(
            "right_key_columns",
            keyNames.stream().map(key -> "right_rows." + key).collect(joining(", ")))
        .code("key", Hql.joined(keyNames))
        .code(
            "result_columns",
            rightPart ? "left_part STRING, right_part STRING" : "left_part STRING")
        .code(
            "right_part",
            rightPart
                ? ", COALESCE(right_line, "
                    + Hql.literal("\t".repeat(rightColumns.length - 1))
                    + ")"
                : "")
        .code("keeps_matched", String.valueOf(how != JoinJob.How.ANTI))
        .code("keeps_unmatched_left", String.valueOf(how.keepsUnmatchedLeft()))
        .code("keeps_unmatched_right", String.valueOf(how.keepsUnmatchedRight()));
  }

  private String keysOf(JoinSide side) {
    int[] keys = side.keys();
    return IntStream.range(0, keys.length)
        .mapToObj(
            key -> "hj_field(record, layout, " + (keys[key] + 1) + ") AS " + keyNames.get(key))
        .collect(joining(", "));
  }

  private static String lineOf(int[] columns) {
    return "hj_line(record, layout, '" + Layout.positions(columns) + "')";
  }

  @Override
  public List<HqlStatement> statements(MapJoinSizing.Budget budget) {
    return Stream.of("join/tables", holdsLeft(budget) ? "join/hold_left" : "join/hold_right")
        .flatMap(name -> Script.builtIn(name).statements().stream())
        .toList();
  }

  /** An inner join may hold either side, and a right join the left one alone. */
  private boolean holdsLeft(MapJoinSizing.Budget budget) {
    if (how != JoinJob.How.INNER && how != JoinJob.How.RIGHT) {
      return false;
    }
    MapJoinSizing.Size size = left.input().size(budget.mostBytes(), conf);
    return budget.admits(size, 0)
        && (how == JoinJob.How.RIGHT
            || size.memory() < right.input().size(size.memory(), conf).memory());
  }

  @Override
  public List<RowFiles> run(List<HqlStatement> statements, Execution execution) throws IOException {
    int tables = Script.builtIn("join/tables").statements().size();
    for (HqlStatement statement : statements.subList(0, tables)) {
      execution.run(statement);
    }
    if (relation.contains("1") && !validate(execution)) {
      return List.of();
    }
    return List.of(
        Program.Body.super
            .run(statements.subList(tables, statements.size()), execution)
            .get(0)
            .asText(resultColumns()));
  }

  private boolean validate(Execution execution) {
    List<String> faults = new ArrayList<>();
    for (JoinSide side : List.of(left, right)) {
      if (side.equals(left) ? relation.startsWith("1") : relation.endsWith("1")) {
        Variables variables =
            variables()
                .code("table", side.input().table())
                .code("keys", keysOf(side))
                .code("key_names", String.join(", ", keyNames));
        List<Account.Key> repeated =
            execution
                .session
                .query(variables.apply(Script.builtIn("join/repeated_keys").statements().get(0)))
                .stream()
                .map(row -> new Account.Key(row.get(0), Long.parseLong(String.valueOf(row.get(1)))))
                .toList();
        if (!repeated.isEmpty()) {
          faults.add(
              "keys repeat in "
                  + Excerpt.visible(side.input().path())
                  + ": "
                  + TextReport.keys(repeated));
        }
      }
    }
    execution.checks.add(
        new Account.Check(
            "validate",
            faults.isEmpty(),
            faults.isEmpty()
                ? "the keys are " + relation
                : "not " + relation + ": " + String.join("; ", faults)));
    return faults.isEmpty();
  }

  private List<String> resultColumns() {
    List<String> names =
        new ArrayList<>(Arrays.stream(left.shown()).mapToObj(left::nameOf).toList());
    Set<String> taken = new HashSet<>(names);
    Set<String> rightNames =
        Arrays.stream(rightColumns).mapToObj(right::nameOf).collect(Collectors.toSet());
    for (int column : rightColumns) {
      String name = right.nameOf(column);
      // A new name must not take that of a later column, which does not clash.
      for (boolean renamed = false;
          taken.contains(name) || (renamed && rightNames.contains(name));
          renamed = true) {
        name += "_right";
      }
      taken.add(name);
      names.add(name);
    }
    return names;
  }
}

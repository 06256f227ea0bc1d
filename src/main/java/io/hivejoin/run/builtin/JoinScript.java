package io.hivejoin.run.builtin;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.Engine;
import io.hivejoin.report.TextReport;
import io.hivejoin.run.Execution;
import io.hivejoin.run.Program;
import io.hivejoin.run.input.JoinSide;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.JobHeader;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.MapJoinSizing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** Fills in the scripts of {@code hql/join} for two sides. */
public final class JoinScript implements Program.Body {
  /**
   * What a user has chosen, as the command line spells it.
   *
   * @param unmatched by the name of a side, the file for its rows that have no partner
   */
  public record Choices(
      String how, String relation, boolean loose, Map<String, String> unmatched) {}

  private final JoinSide left;
  private final JoinSide right;
  private final String how;
  private final String relation;
  private final boolean loose;
  private final Map<String, String> unmatched;
  private final Configuration conf;
  private final int[] rightColumns;
  private final List<String> keyNames;

  public JoinScript(JoinSide left, JoinSide right, Choices choices, Configuration conf) {
    this.left = left;
    this.right = right;
    how = choices.how();
    relation = choices.relation();
    loose = choices.loose();
    unmatched = choices.unmatched();
    this.conf = conf;
    int[] rightKeys = right.keys();
    rightColumns =
        is("semi", "anti")
            ? new int[0]
            : Arrays.stream(right.shown())
                .filter(column -> !ArrayUtils.contains(rightKeys, column))
                .toArray();
    keyNames = right.keyAliases();
  }

  private boolean is(String... kinds) {
    return StringUtils.equalsAny(how, kinds);
  }

  public Program program() {
    List<JobHeader.Step> steps =
        Stream.of("WHERE", "matched rows")
            .map(name -> new JobHeader.Step(name, "", "", List.of()))
            .toList();
    return new Program(
        "join",
        true,
        Engine.Catalog.NONE,
        List.of(left.input(), right.input()),
        List.of(),
        steps,
        Map.of(),
        new Variables(),
        this);
  }

  @Override
  public boolean givesWrittenFields() {
    return true;
  }

  @Override
  public List<HqlStatement> statements(MapJoinSizing.Budget budget) {
    int[] leftKeys = left.keys();
    int[] rightKeys = right.keys();
    int[] rightKeysAsLeft =
        Arrays.stream(left.shown())
            .map(column -> ArrayUtils.indexOf(leftKeys, column))
            .map(key -> key < 0 ? -1 : rightKeys[key])
            .toArray();
    String rightPart =
        "COALESCE(`right`.line, "
            + Hql.literal("\t".repeat(Math.max(0, rightColumns.length - 1)))
            + ")";
    Variables variables =
        new Variables()
            .text("left", left.input().path())
            .text("right", right.input().path())
            .code("left_header", String.valueOf(left.hasHeader()))
            .code("right_header", String.valueOf(right.hasHeader()))
            .code("left_columns", keysOf(left) + lineOf(left.shown(), "line"))
            .code(
                "right_columns",
                (is("anti") ? "DISTINCT " : "")
                    + keysOf(right)
                    + lineOf(rightColumns, "line")
                    + (is("right", "full") ? lineOf(rightKeysAsLeft, "as_left_line") : ""))
            .code(
                "hint",
                is("full")
                    ? ""
                    : "/*+ MAPJOIN(`" + (holdsLeft(budget) ? "left" : "right") + "`) */")
            .code(
                "result",
                (is("right", "full")
                        ? "COALESCE(`left`.line, `right`.as_left_line)"
                        : "`left`.line")
                    + (rightColumns.length == 0
                        ? ""
                        : ", " + (is("left", "full") ? rightPart : "`right`.line")))
            .code(
                "kind",
                is("semi") ? "LEFT SEMI" : is("anti") ? "LEFT" : how.toUpperCase(Locale.ROOT))
            .code(
                "condition",
                equalKeys("`left`", "`right`")
                    + (is("anti") ? "\nWHERE `right`.key1 IS NULL" : ""));
    List<HqlStatement> statements = new ArrayList<>(List.of(Program.WITHOUT_OPTIMIZER));
    statements.addAll(filled("join/join", variables));
    statements.addAll(
        statements.size() - 1, unmatched.keySet().stream().map(this::unmatchedRows).toList());
    return statements;
  }

  /** The statements have no place, as a user's account should not point into our scripts. */
  static List<HqlStatement> filled(String script, Variables variables) {
    return Script.builtIn(script).statements().stream()
        .map(statement -> HqlStatement.of(variables.apply(statement).text()))
        .toList();
  }

  private String equalKeys(String one, String other) {
    return keyNames.stream()
        .map(key -> one + "." + key + " = " + other + "." + key)
        .collect(joining(" AND "));
  }

  private JoinSide side(String name) {
    return name.equals("left") ? left : right;
  }

  private HqlStatement unmatchedRows(String name) {
    JoinSide side = side(name);
    JoinSide other = side.equals(left) ? right : left;
    Variables variables =
        new Variables()
            .code("side", side.input().table())
            .code("side_columns", keysOf(side) + lineOf(side.shown(), "line"))
            .code("partners", other.input().table())
            .code("partner_keys", keysOf(other))
            .code("condition", equalKeys("side", "partners"));
    return filled("join/unmatched", variables).get(0);
  }

  private String keysOf(JoinSide side) {
    return side.keyColumns(loose);
  }

  private static String lineOf(int[] columns, String name) {
    return columns.length == 0
        ? ""
        : ", hj_line(record, layout, '" + Layout.positions(columns) + "') AS " + name;
  }

  /** An inner join may hold either side, and a right join the left one alone. */
  private boolean holdsLeft(MapJoinSizing.Budget budget) {
    if (!is("inner")) {
      return is("right");
    }
    MapJoinSizing.Size size = left.input().size(budget.mostBytes(), conf);
    return budget.admits(size, 0)
        && size.memory() < right.input().size(size.memory(), conf).memory();
  }

  @Override
  public List<RowFiles> run(List<HqlStatement> statements, Execution execution) {
    statements.subList(0, statements.size() - 1 - unmatched.size()).forEach(execution::run);
    if (relation.contains("1")) {
      validate(execution);
    }
    RowFiles result;
    try {
      result = execution.resultOf(Iterables.getLast(statements));
    } finally {
      if (execution.findings().steps().stream().anyMatch(step -> !step.nearMisses().isEmpty())) {
        execution.findings().warnings.add("some keys are near misses; --loose would match them");
      }
    }
    unmatched.forEach(
        (name, file) ->
            execution.writeAlso(
                file, execution.unaccounted(unmatchedRows(name)).asText(side(name).shownNames())));
    return List.of(result.asText(resultColumns()));
  }

  @Override
  public List<String> furtherFiles() {
    return List.copyOf(unmatched.values());
  }

  private void validate(Execution execution) {
    List<String> faults = new ArrayList<>();
    for (JoinSide side : List.of(left, right)) {
      if (side.equals(left) ? relation.startsWith("1") : relation.endsWith("1")) {
        Variables variables =
            new Variables()
                .code("table", side.input().table())
                .code("key", Hql.joined(keyNames))
                .code("keys", keysOf(side))
                .code("key_names", String.join(", ", keyNames));
        List<Account.Key> repeated =
            execution
                .session()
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
    execution
        .findings()
        .checks
        .add(
            new Account.Check(
                "validate",
                faults.isEmpty(),
                faults.isEmpty()
                    ? "the keys are " + relation
                    : "not " + relation + ": " + String.join("; ", faults)));
    execution.findings().requirePassed();
  }

  private List<String> resultColumns() {
    List<String> names = new ArrayList<>(left.shownNames());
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

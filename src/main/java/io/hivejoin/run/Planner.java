package io.hivejoin.run;

import static java.util.stream.Collectors.joining;

import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.MapJoinHints;
import io.hivejoin.script.Variables;
import io.hivejoin.verify.MapJoinSizing;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * Makes a program's statements ready for Hive: variables replaced, and statistics that make its
 * hints true.
 */
final class Planner {
  private static final Pattern UNKNOWN_SIZE =
      Pattern.compile(
          "(?i)ALTER\\s+TABLE\\s+(\\w+)\\s+SET\\s+TBLPROPERTIES\\s*\\(\\s*'numRows'\\s*=\\s*'-1'\\s*\\)");

  final List<HqlStatement> statements;
  final Variables variables;
  final MapJoinSizing sizing;
  private final Map<String, String> inputOfTable = new HashMap<>();

  Planner(Program program, MapJoinSizing.Budget budget, Configuration conf) {
    statements = program.body().statements(budget);
    variables = program.variables().get();
    program.inputs().forEach(input -> inputOfTable.put(input.table(), input.name()));
    Variables trial = program.variables().get();
    program.inputs().forEach(input -> trial.text(input.name(), input.path()));
    Set<String> hinted =
        statements.stream()
            .map(trial::apply)
            .flatMap(statement -> hintsOf(statement).values().stream())
            .flatMap(Set::stream)
            .collect(Collectors.toSet());
    Map<String, MapJoinSizing.Size> sizes = new HashMap<>();
    program
        .inputs()
        .forEach(
            input ->
                sizes.put(
                    input.table(),
                    input.size(hinted.contains(input.table()) ? budget.mostBytes() : 0, conf)));
    sizing = new MapJoinSizing(sizes, hinted, budget);
  }

  Map<String, Set<String>> hintsOf(HqlStatement statement) {
    return MapJoinHints.in(statement, inputOfTable.keySet());
  }

  /** Returns the name by which a user knows what a hint names. */
  String nameOf(String hinted, Set<String> tables) {
    return tables.isEmpty()
        ? hinted
        : tables.stream().map(inputOfTable::get).collect(joining(" and "));
  }

  /** Returns what runs before the program's own statements. */
  List<HqlStatement> settings() {
    return inputOfTable.isEmpty() ? List.of() : List.of(HqlStatement.of(sizing.thresholdSetting()));
  }

  /** Returns what runs for one statement of the script. */
  List<HqlStatement> expand(HqlStatement statement) {
    // A script's own stand-in for statistics would undo the true ones.
    Matcher unknownSize = UNKNOWN_SIZE.matcher(statement.text());
    if (unknownSize.matches()
        && inputOfTable.containsKey(unknownSize.group(1).toLowerCase(Locale.ROOT))) {
      return List.of();
    }
    HqlStatement applied = variables.apply(statement);
    String table = applied.temporaryTable();
    return table != null && inputOfTable.containsKey(table)
        ? List.of(applied, applied.withText(sizing.statisticsOf(table)))
        : List.of(applied);
  }
}

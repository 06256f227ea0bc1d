package io.hivejoin.bench;

import io.hivejoin.bench.contender.Contender;
import io.hivejoin.bench.data.Workload;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The tables of a race. A table with no row, and a column with no figure, are left out. */
record MarkdownTables(List<Standings> all) {
  private static final String NO_FIGURE = "-";
  private static final String PLAIN = "hivejoin";
  private static final String SERVER = "server";

  String render() {
    return table("Against other engines", engines())
        + table("What an option costs", options())
        + table("On the warm server", server())
        + table("Ten times the rows", growth());
  }

  private List<Map<String, String>> engines() {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Standings each : all) {
      if (wholeOf(each).isEmpty()) {
        Map<String, String> row = rowOf(each);
        row.put(
            "result rows",
            each.agreedRows().map(agreed -> format("%,d", agreed.rows())).orElse(NO_FIGURE));
        for (String engine : List.of(PLAIN, "spark", "hive", "mapreduce", "duckdb")) {
          row.put(engine, timeAndMemory(each.of(engine)));
        }
        row.put("speed-up over spark", ratio(each.of("spark"), each.of(PLAIN)));
        row.put("over mapreduce", ratio(each.of("mapreduce"), each.of(PLAIN)));
        rows.add(row);
      }
    }
    return rows;
  }

  private List<Map<String, String>> options() {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Standings each : all) {
      for (String option : each.namesOf(Contender.Role.OPTION)) {
        Map<String, String> row = rowOf(each);
        row.put("option", option);
        row.put("without it", time(each.of(PLAIN)));
        row.put("with it", time(each.of(option)));
        row.put("ratio", ratio(each.of(option), each.of(PLAIN)));
        row.put("speed-up over spark", ratio(each.of("spark"), each.of(option)));
        rows.add(row);
      }
    }
    return rows;
  }

  private List<Map<String, String>> server() {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Standings each : all) {
      if (each.of(SERVER).isPresent()) {
        Map<String, String> row = rowOf(each);
        row.put("cold", time(each.of(PLAIN)));
        row.put("warm", time(each.of(SERVER)));
        row.put("mapreduce", time(each.of("mapreduce")));
        row.put("duckdb", time(each.of("duckdb")));
        row.put("speed-up over mapreduce", ratio(each.of("mapreduce"), each.of(SERVER)));
        row.put("over duckdb", ratio(each.of("duckdb"), each.of(SERVER)));
        rows.add(row);
      }
    }
    return rows;
  }

  private List<Map<String, String>> growth() {
    List<Map<String, String>> rows = new ArrayList<>();
    for (Standings tenth : all) {
      wholeOf(tenth)
          .ifPresent(
              whole -> {
                Map<String, String> row = rowOf(whole);
                row.put("a tenth of the rows", timeAndMemory(tenth.of(PLAIN)));
                row.put("all rows", timeAndMemory(whole.of(PLAIN)));
                row.put("ratio", ratio(whole.of(PLAIN), tenth.of(PLAIN)));
                rows.add(row);
              });
    }
    return rows;
  }

  private Optional<Standings> wholeOf(Standings tenth) {
    return all.stream()
        .filter(each -> tenth.workload().name().equals(each.workload().name() + Workload.TENTH))
        .findFirst();
  }

  private static Map<String, String> rowOf(Standings standings) {
    return new LinkedHashMap<>(Map.of("workload", standings.workload().name()));
  }

  private static String table(String title, List<Map<String, String>> rows) {
    if (rows.isEmpty()) {
      return "";
    }
    List<String> columns =
        rows.get(0).keySet().stream()
            .filter(column -> rows.stream().anyMatch(row -> !NO_FIGURE.equals(row.get(column))))
            .toList();
    StringBuilder table = new StringBuilder("## " + title + "\n\n" + line(columns));
    table.append("|---|").append("--:|".repeat(columns.size() - 1)).append('\n');
    rows.forEach(row -> table.append(line(columns.stream().map(row::get).toList())));
    return table + "\n";
  }

  private static String time(Optional<Outcome> outcome) {
    if (outcome.orElse(null) instanceof Outcome.Timed timed) {
      return format(timed.seconds() < 1 ? "%.2f s" : "%.1f s", timed.seconds());
    }
    return outcome.map(fault -> fault.toString().toLowerCase(Locale.ROOT)).orElse(NO_FIGURE);
  }

  private static String timeAndMemory(Optional<Outcome> outcome) {
    return time(outcome)
        + (outcome.orElse(null) instanceof Outcome.Timed timed
            ? format(", %.0f MB", timed.peakMegabytes())
            : "");
  }

  private static String ratio(Optional<Outcome> dividend, Optional<Outcome> divisor) {
    return dividend.orElse(null) instanceof Outcome.Timed above
            && divisor.orElse(null) instanceof Outcome.Timed below
        ? format("%.2f", above.seconds() / below.seconds())
        : NO_FIGURE;
  }

  private static String format(String pattern, Number figure) {
    return String.format(Locale.ROOT, pattern, figure);
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}

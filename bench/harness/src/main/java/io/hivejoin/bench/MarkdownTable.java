package io.hivejoin.bench;

import io.hivejoin.bench.contender.Contender;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A row for each workload, a column for each contender, and one of ratios for each subject. */
record MarkdownTable(List<Contender> contenders) {
  private static final String NO_FIGURE = "-";

  String render(List<Standings> rows) {
    List<String> header = new ArrayList<>(List.of("workload", "result rows"));
    contenders.forEach(contender -> header.add(contender.name()));
    subjects().forEach(subject -> header.add(subject.name() + " speed-up"));
    StringBuilder table = new StringBuilder(line(header));
    table.append("|---|").append("--:|".repeat(header.size() - 1)).append('\n');
    rows.forEach(standings -> table.append(line(cells(standings))));
    return table.toString();
  }

  private List<String> cells(Standings standings) {
    List<String> cells = new ArrayList<>();
    cells.add(standings.workload().name());
    cells.add(
        standings
            .agreedRows()
            .map(agreed -> String.format(Locale.ROOT, "%,d", agreed.rows()))
            .orElse(NO_FIGURE));
    contenders.forEach(contender -> cells.add(describe(standings.outcomes().get(contender))));
    subjects().forEach(subject -> cells.add(ratio(standings.speedup(subject))));
    return cells;
  }

  private List<Contender> subjects() {
    return contenders.stream().filter(each -> each.role() == Contender.Role.SUBJECT).toList();
  }

  private static String describe(@Nullable Outcome outcome) {
    if (outcome instanceof Outcome.Timed timed) {
      return String.format(Locale.ROOT, "%.1f s, %.0f MB", timed.seconds(), timed.peakMegabytes());
    }
    return outcome == null ? NO_FIGURE : outcome.toString().toLowerCase(Locale.ROOT);
  }

  private static String ratio(OptionalDouble speedup) {
    return speedup.isPresent()
        ? String.format(Locale.ROOT, "%.2fx", speedup.getAsDouble())
        : NO_FIGURE;
  }

  private static String line(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }
}

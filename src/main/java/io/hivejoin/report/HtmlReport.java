package io.hivejoin.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Changes;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The account as one page that needs no other file. The template escapes every value. */
public final class HtmlReport {
  private HtmlReport() {}

  public static String of(Account account) {
    Map<String, Object> page =
        Map.of(
            "account",
            account,
            "seconds",
            String.format(Locale.ROOT, "%.1f", account.seconds()),
            "changedColumns",
            changedColumns(account.changes()),
            "statements",
            statements(account));
    try (Reader template =
        new InputStreamReader(
            requireNonNull(HtmlReport.class.getResourceAsStream("report.html")), UTF_8)) {
      return Mustache.compiler()
          .withFormatter(
              value ->
                  value instanceof Long number ? TextReport.number(number) : String.valueOf(value))
          .compile(template)
          .execute(page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A stretch of a bar. Its kind is a class of the page's style sheet. */
  private record Part(String kind, String label, long rows) {}

  /**
   * A job with one chain of joins is drawn from its first input to its result; any other statement
   * by itself.
   */
  private static List<Map<String, Object>> statements(Account account) {
    List<String> places = account.statements().isEmpty() ? List.of("") : account.statements();
    boolean whole =
        !account.job().equals("sql")
            && places.stream().filter(place -> !place.isEmpty()).count() <= 1;
    List<Map<String, Object>> statements = new ArrayList<>();
    for (String place : whole ? List.of("") : account.statements()) {
      List<Account.Step> steps =
          account.steps().stream().filter(step -> whole || step.statement().equals(place)).toList();
      statements.add(
          Map.of(
              "title",
              place.isEmpty() ? "Where the rows went" : "Statement " + place,
              "bars",
              whole ? drawn(wholeRun(account)) : drawn(barsOf(steps)),
              "notAccounted",
              account.notAccounted().stream()
                  .filter(join -> whole || join.statement().equals(place))
                  .toList(),
              "keyLists",
              keyLists(steps)));
    }
    return statements;
  }

  private record Bar(String name, List<Part> parts) {}

  private static List<Bar> wholeRun(Account account) {
    List<Bar> bars = new ArrayList<>();
    for (Account.Input first : account.inputs().stream().limit(1).toList()) {
      bars.add(
          new Bar(
              "read from " + first.name(),
              List.of(
                  new Part("on", "good", first.read() - first.rejected()),
                  new Part("rejected", "rejected", first.rejected()))));
    }
    long rows = bars.stream().mapToLong(bar -> bar.parts().get(0).rows()).sum();
    for (Account.Step step : account.steps()) {
      // A hand-kept account follows records, and so leaves the added rows out of a step's own.
      bars.add(
          barOf(
              step,
              step.statement().isEmpty() && account.notAccounted().isEmpty() ? rows : step.rows()));
      rows += step.change();
    }
    bars.add(new Bar("written", List.of(new Part("on", "rows", account.written()))));
    return bars;
  }

  private static List<Bar> barsOf(List<Account.Step> steps) {
    return steps.stream().map(step -> barOf(step, step.rows())).toList();
  }

  private static Bar barOf(Account.Step step, long rows) {
    long passing = rows - step.dropped() - step.merged();
    // A join leaves out its unmatched rows, or its matched ones (an anti join), or none.
    long keptUnmatched =
        step.dropped() == step.unmatched() && passing == step.matched()
            ? 0
            : Math.min(passing, step.unmatched());
    return new Bar(
        (step.join() ? "join " : "step ") + step.name(),
        List.of(
            new Part("on", step.join() ? "matched" : "kept", passing - keptUnmatched),
            new Part("kept", "unmatched, kept", keptUnmatched),
            new Part("added", "added by repeated keys", step.extra()),
            new Part("added", "added", step.added()),
            new Part("merged", "merged into others", step.merged()),
            new Part(
                "lost",
                step.unmatched() > keptUnmatched ? "unmatched, left out" : "left out",
                step.dropped())));
  }

  private static List<Map<String, Object>> drawn(List<Bar> bars) {
    long longest =
        bars.stream()
            .mapToLong(bar -> bar.parts().stream().mapToLong(Part::rows).sum())
            .max()
            .orElse(0);
    return bars.stream()
        .map(
            bar ->
                Map.<String, Object>of(
                    "name",
                    bar.name(),
                    "parts",
                    bar.parts().stream()
                        .filter(part -> part.rows() > 0)
                        .map(part -> view(part, longest))
                        .toList()))
        .toList();
  }

  private static List<Map<String, Object>> keyLists(List<Account.Step> steps) {
    List<Map<String, Object>> lists = new ArrayList<>();
    for (Account.Step step : steps) {
      addKeys(lists, step.name() + ": unmatched rows by key", "lost", step.unmatchedKeys());
      addKeys(lists, step.name() + ": rows added by repeated key", "added", step.repeatedKeys());
      addKeys(lists, step.name() + ": rows merged by key", "merged", step.mergedKeys());
    }
    return lists;
  }

  /** A whole bar is a column that has changed in each record that both sides have. */
  private static List<Map<String, Object>> changedColumns(@Nullable Changes changes) {
    return changes == null
        ? List.of()
        : changes.columns().stream()
            .map(
                column ->
                    view(
                        new Part("lost", Excerpt.visible(column.name()), column.changed()),
                        Math.max(1, changes.equal() + changes.changed())))
            .toList();
  }

  private static void addKeys(
      List<Map<String, Object>> lists, String title, String kind, List<Account.Key> keys) {
    if (!keys.isEmpty()) {
      lists.add(
          Map.of(
              "title",
              title,
              "keys",
              keys.stream()
                  .map(key -> view(new Part(kind, key.shown(), key.rows()), keys.get(0).rows()))
                  .toList()));
    }
  }

  private static Map<String, Object> view(Part part, long whole) {
    return Map.of(
        "kind",
        part.kind(),
        "label",
        part.label(),
        "rows",
        part.rows(),
        "percent",
        String.format(Locale.ROOT, "%.2f", 100.0 * part.rows() / whole));
  }
}

package io.hivejoin.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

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
            "bars",
            bars(account),
            "keyLists",
            keyLists(account));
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

  private static List<Map<String, Object>> bars(Account account) {
    Map<String, List<Part>> bars = new LinkedHashMap<>();
    long rows = 0;
    for (Account.Input first : account.inputs().stream().limit(1).toList()) {
      rows = first.read() - first.rejected();
      bars.put(
          "read from " + first.name(),
          List.of(
              new Part("on", "good", rows), new Part("rejected", "rejected", first.rejected())));
    }
    for (Account.Step step : account.steps()) {
      long passing = rows - step.dropped() - step.merged();
      // A join leaves out its unmatched rows, or its matched ones (an anti join), or none.
      long keptUnmatched =
          step.dropped() == step.unmatched() && passing == step.matched()
              ? 0
              : Math.min(passing, step.unmatched());
      bars.put(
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
      rows += step.change();
    }
    bars.put("written", List.of(new Part("on", "rows", account.written())));
    long longest =
        bars.values().stream()
            .mapToLong(parts -> parts.stream().mapToLong(Part::rows).sum())
            .max()
            .orElse(0);
    return bars.entrySet().stream()
        .map(
            bar ->
                Map.<String, Object>of(
                    "name",
                    bar.getKey(),
                    "parts",
                    bar.getValue().stream()
                        .filter(part -> part.rows() > 0)
                        .map(part -> view(part, longest))
                        .toList()))
        .toList();
  }

  private static List<Map<String, Object>> keyLists(Account account) {
    List<Map<String, Object>> lists = new ArrayList<>();
    for (Account.Step step : account.steps()) {
      addKeys(lists, step.name() + ": unmatched rows by key", "lost", step.unmatchedKeys());
      addKeys(lists, step.name() + ": rows added by repeated key", "added", step.repeatedKeys());
      addKeys(lists, step.name() + ": rows merged by key", "merged", step.mergedKeys());
    }
    return lists;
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

package io.hivejoin.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Joiner;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Changes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The account as standard error shows it. */
public final class TextReport {
  private static final int LABEL_WIDTH = 14;
  private static final int SHOWN = 5;
  private static final int LONGEST_TYPES = 2000;

  private final StringBuilder text = new StringBuilder();

  private TextReport() {}

  public static String of(Account account) {
    TextReport report = new TextReport();
    account.inputs().forEach(report::input);
    report.joins(account);
    report.line(
        account.passed() ? "written" : "not written",
        count(account.written(), "row")
            + String.format(Locale.ROOT, " in %.1f s", account.seconds()));
    return report.text.toString();
  }

  /** Returns what is said of one statement's joins, without inputs and rows written. */
  public static String ofJoins(Account account) {
    TextReport report = new TextReport();
    report.joins(account);
    return report.text.toString();
  }

  private void joins(Account account) {
    List<String> statements = account.statements();
    for (String statement : statements) {

      if (statements.size() > 1 && !statement.isEmpty()) {
        line("statement", Excerpt.visible(statement));
      }
      account.steps().stream()
          .filter(step -> step.statement().equals(statement))
          .forEach(this::step);
      account.notAccounted().stream()
          .filter(join -> join.statement().equals(statement))
          .forEach(join -> line("join " + join.join(), "not accounted: " + join.reason()));
    }
    Optional.ofNullable(account.changes()).ifPresent(this::changes);
    for (Account.Hint hint : account.hints()) {
      line(
          "MAPJOIN",
          hint.table()
              + (hint.held()
                  ? " was held in memory"
                  : " was not held in memory: " + hint.reason()));
    }
    account.checks().stream()
        .filter(Account.Check::passed)
        .forEach(check -> line(check.name(), check.detail()));
    account.warnings().forEach(warning -> line("warning", warning));
  }

  private void changes(Changes changes) {
    line("records", changes.summary());
    changes.columns().stream()
        .filter(column -> column.changed() > 0)
        .forEach(
            column ->
                line(
                    "",
                    Excerpt.of(column.name())
                        + ": "
                        + count(column.changed(), "value")
                        + " changed"));
  }

  private void input(Account.Input input) {
    long skipped =
        input.blank()
            + input.files().stream()
                .mapToLong(file -> file.preambleLines() + file.skipped().size())
                .sum()
            + input.oddLines().stream()
                .filter(lines -> lines.treatment().equals("skipped"))
                .mapToLong(Account.Lines::count)
                .sum();
    line(
        input.name(),
        Excerpt.visible(input.path())
            + ": "
            + count(input.read(), "record")
            + " read, "
            + number(skipped)
            + " skipped, "
            + number(input.rejected())
            + " rejected");
    // Files that look alike share a line, so that thousands of parts do not fill the screen.
    Map<String, List<Account.File>> alike =
        input.files().stream()
            .collect(Collectors.groupingBy(TextReport::describe, LinkedHashMap::new, toList()));
    alike.forEach(
        (description, files) ->
            line(
                "",
                (input.files().size() == 1
                        ? ""
                        : (files.size() == 1
                                ? Excerpt.visible(files.get(0).name())
                                : count(files.size(), "file"))
                            + ": ")
                    + description));
    if (!input.types().isEmpty()) {
      line(
          "",
          Excerpt.visible(
              StringUtils.abbreviate(
                  Joiner.on(", ").withKeyValueSeparator(" ").join(input.types()), LONGEST_TYPES)));
    }
    for (Account.Lines lines : input.oddLines()) {
      line(
          "",
          count(lines.count(), lines.sort())
              + " "
              + lines.treatment()
              + ": "
              + Excerpt.visible(String.join(", ", lines.first()))
              + (lines.count() > lines.first().size() ? ", …" : ""));
    }
  }

  private static String describe(Account.File file) {
    List<String> skipped = file.skipped();
    long unseen = file.preambleLines() - file.preamble().size();
    return file.layout()
        + file.preamble().stream().map(line -> "; skipped '" + line + "'").collect(joining())
        + (unseen > 0 ? " and " + count(unseen, "more line") : "")
        + IntStream.range(0, skipped.size())
            .mapToObj(
                line ->
                    (line == skipped.size() - 1 ? "; skipped header '" : "; skipped title '")
                        + skipped.get(line)
                        + "'")
            .collect(joining());
  }

  private void step(Account.Step step) {
    List<String> parts = new ArrayList<>();
    if (step.join()) {
      parts.add(number(step.matched()) + " matched, " + number(step.unmatched()) + " unmatched");
    }
    if (step.dropped() > 0) {
      parts.add(number(step.dropped()) + " left out");
    }
    if (step.added() > 0) {
      parts.add(count(step.added(), "row") + " added");
    }
    if (step.merged() > 0) {
      parts.add(count(step.merged(), "row") + " merged into others");
    }
    line(step.join() ? "join " + step.name() : step.name(), String.join("; ", parts));
    if (!step.unmatchedKeys().isEmpty()) {
      line("", "unmatched keys: " + keys(step.unmatchedKeys()));
    }
    if (step.extra() > 0) {
      line(
          "",
          "repeated keys added " + count(step.extra(), "row") + ": " + keys(step.repeatedKeys()));
    }
    step.nearMisses().stream()
        .limit(SHOWN)
        .forEach(
            miss ->
                line(
                    "",
                    "near miss: '"
                        + Excerpt.of(miss.key())
                        + "' would match '"
                        + Excerpt.of(miss.lookupKey())
                        + "' but for "
                        + miss.cause()));
  }

  /** Lists the first few keys, each with its rows. */
  public static String keys(List<Account.Key> keys) {
    return keys.stream()
            .limit(SHOWN)
            .map(key -> key.shown() + " (" + number(key.rows()) + ")")
            .collect(joining(", "))
        + (keys.size() > SHOWN ? ", …" : "");
  }

  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private void line(String label, String content) {
    text.append(StringUtils.rightPad(label, LABEL_WIDTH - 1))
        .append(' ')
        .append(content)
        .append('\n');
  }
}

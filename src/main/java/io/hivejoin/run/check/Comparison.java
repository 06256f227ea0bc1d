package io.hivejoin.run.check;

import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.report.TextReport;
import io.hivejoin.run.input.BadRecords;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.Results;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Ledger;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.Path;

/**
 * Compares a result with other rows as multisets. Equal digests settle that they are equal. Else
 * Hive finds the difference, so at any size.
 */
public final class Comparison {
  private static final int SHOWN = 5;

  private final HiveSession session;
  private final Workspace workspace;
  private final RowFiles result;

  public Comparison(HiveSession session, Workspace workspace, RowFiles result) {
    this.session = session;
    this.workspace = workspace;
    this.result = result;
  }

  /** {@code where} starts the message about a difference. */
  Account.Check withSecondResult(RowFiles second, String where) {
    String difference =
        Digest.of(result).agreesWith(Digest.of(second))
            ? ""
            : difference(
                inputOf(second),
                result.types.stream().anyMatch(Comparison::isFloating) ? roundedLine() : "record");
    return new Account.Check(
        "verify",
        difference.isEmpty(),
        difference.isEmpty()
            ? "verified: a shuffle join without vectorization gave the same rows"
            : where
                + "the result differs from that of a shuffle join without vectorization"
                + difference);
  }

  private static boolean isFloating(String type) {
    return type.equals("double") || type.equals("float");
  }

  /** The last digits of a floating-point sum depend on the order of its rows. */
  private String roundedLine() {
    return IntStream.range(0, result.types.size())
        .mapToObj(
            column ->
                isFloating(result.types.get(column))
                    ? "COALESCE(PRINTF('%.8g', CAST(hj_field(record, layout, "
                        + (column + 1)
                        + ") AS DOUBLE)), '')"
                    : "hj_line(record, layout, '" + (column + 1) + "')")
        .collect(joining(", ", "CONCAT_WS('\\t', ", ")"));
  }

  public Account.Check withExpected(Input expected) {
    List<Input> readings =
        Stream.concat(Stream.of(expected), expected.readOtherwise().stream()).toList();
    Digest ours = Digest.of(result);
    // Hive's reading names a bad record.
    boolean agrees =
        readings.stream()
            .map(reading -> Digest.of(reading, result.columns().size(), workspace.conf))
            .takeWhile(Optional::isPresent)
            .anyMatch(theirs -> theirs.orElseThrow().agreesWith(ours));
    String difference = agrees ? "" : leastDifference(readings);
    return new Account.Check(
        "expect",
        difference.isEmpty(),
        (difference.isEmpty() ? "the rows are those of " : "the rows differ from ")
            + Excerpt.visible(expected.path())
            + difference);
  }

  private String leastDifference(List<Input> readings) {
    String line =
        "hj_line(record, layout, '"
            + Layout.positions(IntStream.range(0, result.columns().size()).toArray())
            + "')";
    return readings.stream()
        .map(reading -> difference(reading, line))
        .min(Comparator.comparingInt(String::length))
        .orElseThrow();
  }

  private static Input inputOf(RowFiles rows) {
    Finding finding = Finding.ofWrittenRows();
    return new Input(
        "",
        "",
        "",
        rows.files().stream()
            .map(file -> new Input.Part(file, finding, finding.layout()))
            .toList());
  }

  private String difference(Input theirs, String line) {
    Path ourFolder = workspace.newFolder("ours");
    Path theirFolder = workspace.newFolder("theirs");
    Path account = workspace.newFolder("difference");
    inputOf(result).stage(workspace, ourFolder, false);
    theirs.stage(workspace, theirFolder, false);
    Variables variables =
        new Variables()
            .code("ours", Input.recordsIn(ourFolder, session, workspace))
            .code("theirs", Input.recordsIn(theirFolder, session, workspace))
            .code("line", line)
            .code("into_account", Results.accountIn(account));
    session.execute(variables.apply(Script.builtIn("runner/compare").statements().get(0)));
    Uncheck.run(
        () ->
            new BadRecords(
                    Map.of(theirs, Input.receipts(theirFolder, session, workspace)), workspace.conf)
                .refuse(""));
    Ledger ledger = RowFiles.ledgerIn(List.of(account), workspace.conf);
    return describe(ledger, "missing", Ledger.Outcome.UNMATCHED)
        + describe(ledger, "unexpected", Ledger.Outcome.EXTRA);
  }

  private static String describe(Ledger ledger, String what, Ledger.Outcome outcome) {
    long total = ledger.total("compare", outcome);
    return total == 0
        ? ""
        : "\n  "
            + TextReport.count(total, what + " row")
            + ":"
            + ledger.keys("compare", SHOWN, outcome).stream()
                .map(
                    row ->
                        "\n    "
                            + Excerpt.of(String.valueOf(row.key()).replace("\t", " | "))
                            + (row.rows() > 1 ? "  (" + row.rows() + " times)" : ""))
                .collect(joining());
  }
}

package io.hivejoin.run.check;

import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.report.TextReport;
import io.hivejoin.run.Execution;
import io.hivejoin.run.Program;
import io.hivejoin.run.input.BadRecords;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Script;
import io.hivejoin.script.Variables;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Ledger;
import io.hivejoin.verify.MapJoinSizing;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Compares a result with other rows as multisets, in Hive, so at any size. */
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

  public Account.Check withSecondResult(RowFiles second) throws IOException {
    String difference = difference(inputOf("theirs", second), true);
    return new Account.Check(
        "verify",
        difference.isEmpty(),
        difference.isEmpty()
            ? "verified: a shuffle join without vectorization gave the same rows"
            : "the result differs from that of a shuffle join without vectorization" + difference);
  }

  public Account.Check withExpected(Input expected) throws IOException {
    String difference = difference(expected, false);
    return new Account.Check(
        "expect",
        difference.isEmpty(),
        (difference.isEmpty() ? "the rows are those of " : "the rows differ from ")
            + Excerpt.visible(expected.path())
            + difference);
  }

  private Input inputOf(String name, RowFiles rows) {
    Finding finding = Finding.ofWrittenRows();
    return new Input(
        name,
        "",
        "hj_" + name,
        rows.files().stream()
            .map(file -> new Input.Part(file, finding, finding.layout()))
            .toList());
  }

  private String difference(Input theirs, boolean countsEmptyRows) throws IOException {
    Input ours = inputOf("ours", result);
    int width = result.columns().size();
    Program program =
        new Program(
            "compare",
            Engine.Catalog.NONE,
            List.of(ours, new Input("theirs", theirs.path(), "hj_theirs", theirs.parts())),
            List.of(),
            Map.of(),
            () ->
                new Variables()
                    .leavingInitToHive()
                    .text("columns", Layout.positions(IntStream.range(0, width).toArray()))
                    // A file cannot hold a row of NULLs: an all-empty record is skipped.
                    .text("ignored", countsEmptyRows ? "\n" : "\t".repeat(width - 1)),
            Program.Body.withoutResult(Script.builtIn("runner/compare").statements()));
    session.dropTemporaryTables();
    Execution execution =
        Execution.of(program, session, workspace, MapJoinSizing.Budget.NOTHING, false);
    new BadRecords(Map.of(theirs, execution.receipts(program.inputs().get(1))), workspace.conf)
        .refuse("");
    Ledger ledger = execution.ledger();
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

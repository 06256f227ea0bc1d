package io.hivejoin.run.builtin;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.hivejoin.engine.Engine;
import io.hivejoin.report.TextReport;
import io.hivejoin.run.Execution;
import io.hivejoin.run.Program;
import io.hivejoin.run.check.NearMisses;
import io.hivejoin.run.input.JoinSide;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.JobHeader;
import io.hivejoin.script.Variables;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Changes;
import io.hivejoin.verify.Ledger;
import io.hivejoin.verify.MapJoinSizing;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Fills in the scripts of {@code hql/diff} for two sides. */
public final class DiffScript implements Program.Body {
  private static final int SHOWN_KEYS = 6;
  private static final long BYTES_PER_REDUCER = 64 << 20;
  private static final int MOST_REDUCERS = 1000;

  private final JoinSide older;
  private final JoinSide newer;
  private final PairedColumns columns;
  private final List<HqlStatement> pairing;
  private final List<HqlStatement> comparing;

  public DiffScript(JoinSide older, JoinSide newer, BigDecimal tolerance, Configuration conf) {
    this.older = older;
    this.newer = newer;
    columns = PairedColumns.of(older, newer);
    List<String> keys = older.keyAliases();
    long bytes = older.input().size(0, conf).bytes() + newer.input().size(0, conf).bytes();
    Variables variables =
        new Variables()
            .code(
                "reducers", String.valueOf(Math.min(MOST_REDUCERS, 1 + bytes / BYTES_PER_REDUCER)))
            .code("keys", String.join(", ", keys))
            .code("key_columns", keys.stream().map(key -> key + " STRING").collect(joining(", ")))
            .code("shown_key", shownKey(keys))
            .code(
                "names",
                columns.names().isEmpty()
                    ? "''"
                    : columns.names().stream().map(Hql::literal).collect(joining(", ")))
            .text("tolerance", tolerance.toPlainString())
            .text("written", Layout.ofWrittenRows().encode());
    describe(older, columns.inOld(), variables);
    describe(newer, columns.inNew(), variables);
    pairing = JoinScript.filled("diff/pair", variables);
    comparing = JoinScript.filled("diff/compare", variables);
  }

  /** Here NULL is a key like any other, so the rest of a key with one is shown too. */
  private static String shownKey(List<String> keys) {
    return keys.size() == 1
        ? keys.get(0)
        : Hql.joined(Lists.transform(keys, key -> "COALESCE(" + key + ", '')"));
  }

  private static void describe(JoinSide side, List<Integer> compared, Variables variables) {
    String name = side.input().name();
    variables
        .text(name, side.input().path())
        .code(name + "_header", String.valueOf(side.hasHeader()))
        .code(name + "_keys", side.keyColumns(false))
        .code(name + "_mark", side.hasDecimalCommas() ? "comma" : "point")
        .code(
            name + "_values",
            compared.isEmpty()
                ? "0"
                : Layout.positions(compared.stream().mapToInt(Integer::intValue).toArray()));
  }

  public Program program() {
    return new Program(
        "diff",
        true,
        Engine.Catalog.NONE,
        List.of(older.input(), newer.input()),
        List.of(),
        List.of(
            new JobHeader.Step("new", "old", "new", newer.keyAliases()),
            new JobHeader.Step("equal", "", "", List.of())),
        Map.of("new", new NearMisses.Lookup(newer.input(), newer.keyFields())),
        new Variables(),
        this);
  }

  @Override
  public List<HqlStatement> statements(MapJoinSizing.Budget budget) {
    return Stream.of(List.of(Program.WITHOUT_OPTIMIZER), pairing, comparing)
        .flatMap(List::stream)
        .toList();
  }

  @Override
  public List<RowFiles> run(List<HqlStatement> statements, Execution execution) {
    int paired = statements.size() - comparing.size();
    statements.subList(0, paired).forEach(execution::run);
    requireUniqueKeys(execution);
    statements.subList(paired, statements.size() - 1).forEach(execution::run);
    execution.discard("diff_pairs");
    RowFiles rows = execution.resultOf(Iterables.getLast(statements));
    Changes changes = changesOf(execution);
    execution.findings().changes = changes;
    if (execution.isStrict() && !changes.agree()) {
      execution
          .findings()
          .checks
          .add(new Account.Check("strict", false, "they differ: " + changes.summary()));
    } else if (!changes.onlyInOld().isEmpty() && columns.names().isEmpty()) {
      execution.findings().warnings.add("no column has a partner, so only keys were compared");
    }
    List<String> names = new ArrayList<>(List.of("change"));
    Arrays.stream(older.keys()).mapToObj(older::nameOf).forEach(names::add);
    names.addAll(List.of("column", "old", "new"));
    return List.of(rows.asText(names));
  }

  private void requireUniqueKeys(Execution execution) {
    Ledger ledger = execution.ledger();
    for (JoinSide side : List.of(older, newer)) {
      String step = side.input().name() + " repeats";
      if (ledger.total(step, Ledger.Outcome.EXTRA) > 0) {
        execution
            .findings()
            .checks
            .add(
                new Account.Check(
                    "keys",
                    false,
                    "keys repeat in "
                        + Excerpt.visible(side.input().path())
                        + ": "
                        + TextReport.keys(ledger.keys(step, SHOWN_KEYS, Ledger.Outcome.EXTRA))
                        + ". A key must name one record; add a column to it with another --on"));
      }
    }
    execution.findings().requirePassed();
  }

  private Changes changesOf(Execution execution) {
    long[] counts = new long[columns.names().size()];
    try (Stream<List<@Nullable String>> rows =
        execution.resultOf(HqlStatement.of("SELECT * FROM diff_counts")).stream()) {
      rows.forEach(
          row ->
              counts[Integer.parseInt(String.valueOf(row.get(0))) - 1] =
                  Long.parseLong(String.valueOf(row.get(1))));
    }
    Ledger ledger = execution.ledger();
    return new Changes(
        ledger.total("equal", Ledger.Outcome.FILTERED),
        Arrays.stream(counts).sum() - ledger.total("more values", Ledger.Outcome.ADDED),
        ledger.total("new", Ledger.Outcome.ADDED),
        ledger.total("new", Ledger.Outcome.KEPT),
        IntStream.range(0, counts.length)
            .mapToObj(column -> new Changes.Column(columns.names().get(column), counts[column]))
            .toList(),
        columns.onlyInOld(),
        columns.onlyInNew());
  }
}

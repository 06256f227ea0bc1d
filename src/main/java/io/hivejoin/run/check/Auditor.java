package io.hivejoin.run.check;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.HiveVersion;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.run.output.Results;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Block;
import io.hivejoin.script.query.Edits;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Audit;
import io.hivejoin.verify.AuditQuery;
import io.hivejoin.verify.JoinChain;
import io.hivejoin.verify.Ledger;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.StringUtils;

/** Gives each join of a statement its account, before the statement runs or along with its rows. */
public final class Auditor {
  private final Ready ready;
  private final HiveSession session;
  private final Workspace workspace;
  private final Findings findings;
  private final List<JoinChain> chains;
  private final NearMisses nearMisses;
  private final boolean countsFiltered;

  /**
   * With {@code countsFiltered}, the rows that a condition on a first table drops are counted too.
   */
  public Auditor(
      Ready statement,
      HiveSession session,
      Workspace workspace,
      Findings findings,
      NearMisses nearMisses,
      boolean countsFiltered) {
    this.ready = statement.parsed().mergeAsQuery().map(statement::withText).orElse(statement);
    this.session = session;
    this.workspace = workspace;
    this.findings = findings;
    this.nearMisses = nearMisses;
    this.countsFiltered = countsFiltered && !PartitionGuard.isNeeded(ready);
    chains = JoinChain.allIn(ready.parsed(), ready.names());
  }

  /**
   * Gives a query's rows and the account of its last block in one pass, if that is safe and quick.
   */
  public Optional<RowFiles> audit(Optional<Results.Shape> result, MapJoins.Sizing sizing) {
    int first = findings.chains.size();
    findings.withheld = () -> 0;
    Optional<RowFiles> rows = Optional.empty();
    for (JoinChain chain : chains) {
      chain.gaps().forEach(gap -> notAccounted(chain.block().nameOf(gap.join()), gap.reason()));
      if (!chain.links().isEmpty()) {
        Runaway runaway = new Runaway(workspace, sizing.bytes());
        Optional<RowFiles> fused =
            result
                .filter(shape -> mayFuse(chain, sizing))
                .flatMap(shape -> fused(chain, shape, sizing, runaway));
        if (fused.isPresent()) {
          rows = fused;
          findings.withheld = fused.get()::count;
        } else {
          apart(chain, sizing)
              .filter(found -> isLast(chain) && chain.givesEachJoinedRow())
              .ifPresent(
                  found -> {
                    runaway.requireRoom(
                        found, result.map(shape -> shape.columns().size()).orElse(0));
                    findings.withheld = found.audit()::joined;
                  });
        }
      }
    }
    if (ready.parsed().blocks().stream().anyMatch(Block::joinsOtherwise)) {
      notAccounted("", "it is not a plain JOIN of a FROM clause");
    }
    ready.viewsThatJoin().forEach(view -> notAccounted(view.name(), "it is inside a view"));
    findings
        .chains
        .subList(first, findings.chains.size())
        .forEach(
            chain ->
                findings.balance(
                    () ->
                        Ledger.balance(
                            chain.audit().entered(), chain.steps(), chain.audit().joined())));
    return rows;
  }

  /** Holds the count of the last block's rows against that of a query's result. */
  public void balance(RowFiles result) {
    findings.chains.stream()
        .filter(found -> chains.contains(found.audit().chain()) && isLast(found.audit().chain()))
        .filter(
            found ->
                found.audit().chain().givesEachJoinedRow()
                    && found.audit().form().weight().isEmpty())
        .forEach(
            found ->
                findings.balance(
                    () -> Ledger.balance(found.audit().joined(), List.of(), result.count())));
  }

  private boolean isLast(JoinChain chain) {
    return chain.block().equals(ready.parsed().blocks().get(0));
  }

  /** The conditions on other tables come after the joins there, and so would prune no partition. */
  private boolean mayFuse(JoinChain chain, MapJoins.Sizing sizing) {
    return isLast(chain)
        && !PartitionGuard.isNeeded(ready)
        && AuditQuery.canGiveRows(chain, session.isCostBased())
        && sizing.streamsTheFirst(chain);
  }

  private Optional<RowFiles> fused(
      JoinChain chain, Results.Shape shape, MapJoins.Sizing sizing, Runaway runaway) {
    RowFiles rows = shape.newRows();
    Edits none = new Edits(ready.parsed().text());
    try (AuditRun run = runOf(chain, formOf(chain, List.of(), List.of()))) {
      HqlStatement statement =
          ready.statement().withText(run.text(none, Optional.of(shape.destination(rows))));
      sizing.honourHints(statement);
      count(statement, runaway.watcherOf(rows.folder));
      add(run, none);
      return Optional.of(rows);
    } catch (RunFailedException | Runaway.Suspected failure) {
      // The untouched statement will tell its own fault, if it has one.
      Uncheck.run(() -> workspace.files(rows.folder).delete(rows.folder, true));
      return Optional.empty();
    }
  }

  private Optional<Findings.Chain> apart(JoinChain chain, MapJoins.Sizing sizing) {
    try (AuditRun run = runOf(chain, formApart(chain, sizing))) {
      Optional<Edits> edits = new PartitionGuard(ready, session).narrowing(run);
      if (edits.isEmpty()) {
        notAccounted(chain, "counting it would read partitions that the statement does not");
        return Optional.empty();
      }
      HqlStatement audit = HqlStatement.of(run.text(edits.get(), Optional.empty()));
      sizing.holdingOnly(run.query.heldColumns(), () -> count(audit, () -> {}));
      return Optional.of(add(run, edits.get()));
    } catch (RunFailedException | BadInputException failure) {
      // A fault of the statement itself comes first.
      session.execute(ready.statement().withText("EXPLAIN " + ready.parsed().text()));
      notAccounted(
          chain,
          "counting it failed: "
              + StringUtils.removeStart(failure.getMessage(), "Hive failed: ")
                  .lines()
                  .findFirst()
                  .orElse(""));
      return Optional.empty();
    }
  }

  private AuditQuery.Form formApart(JoinChain chain, MapJoins.Sizing sizing) {
    LargeSides large = new LargeSides(ready, chain, sizing, session, workspace);
    List<JoinChain.Link> narrowed = large.worthNarrowing();
    AuditQuery.Form allGrouped = formOf(chain, chain.links(), narrowed);
    // Only grouping is sure to count a runaway join within seconds.
    return isLast(chain) && chain.givesEachJoinedRow()
        ? allGrouped
        : formOf(chain, large.worthGrouping(allGrouped), narrowed);
  }

  private AuditQuery.Form formOf(
      JoinChain chain, List<JoinChain.Link> grouped, List<JoinChain.Link> narrowed) {
    return new AuditQuery.Form(
        grouped,
        narrowed,
        countsFiltered && chain.canCountFiltered(),
        chain.weight(ready.statement()));
  }

  private AuditRun runOf(JoinChain chain, AuditQuery.Form form) {
    return new AuditRun(new AuditQuery(chain, form), session, workspace);
  }

  private Findings.Chain add(AuditRun run, Edits edits) {
    Audit audit = run.read();
    List<Account.Step> steps =
        Streams.zip(
                audit.steps(ready.statement()).stream(),
                audit.chain().links().stream(),
                (step, link) ->
                    step.withNearMisses(
                        nearMisses.of(
                            step.name(), link, run.query.rightKeys(link, edits), audit, ready)))
            .toList();
    audit.warnings().forEach(warning -> findings.warnings.add(ready.statement().where() + warning));
    findings.chains.add(new Findings.Chain(ready, audit, steps));
    return Iterables.getLast(findings.chains);
  }

  private void count(HqlStatement written, Runnable watcher) {
    HqlStatement audit =
        chains.stream()
                .flatMap(chain -> chain.links().stream())
                .anyMatch(link -> link.join().kind().keepsUnmatchedRight())
            ? written.withText(
                FullJoins.guarded(ready.withText(written.text()), session).parsed().text())
            : written;
    session.under(
        HiveVersion.of(session).keepingColumnsInPlace(AuditQuery.HARMFUL_RULES, session),
        () -> {
          session.execute(audit, noRows -> {}, watcher);
          return true;
        });
  }

  private void notAccounted(JoinChain chain, String reason) {
    chain.links().forEach(link -> notAccounted(chain.block().nameOf(link.join()), reason));
  }

  private void notAccounted(String join, String reason) {
    findings.notAccounted.add(new Account.Unaccounted(ready.statement().place(), join, reason));
  }
}

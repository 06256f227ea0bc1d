package io.hivejoin.run;

import static java.util.Objects.requireNonNull;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.SessionVariables;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.run.check.Auditor;
import io.hivejoin.run.check.Findings;
import io.hivejoin.run.check.FullJoins;
import io.hivejoin.run.check.JoinChecks;
import io.hivejoin.run.check.MapJoins;
import io.hivejoin.run.check.NearMisses;
import io.hivejoin.run.check.Ready;
import io.hivejoin.run.check.TableSizes;
import io.hivejoin.run.check.Verifier;
import io.hivejoin.run.input.CallersPaths;
import io.hivejoin.run.input.KnownTables;
import io.hivejoin.run.output.Results;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.MapJoinSizing;
import io.hivejoin.verify.Plan;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The one way of a statement: parse it, bind its tables, account and check its joins, and run it.
 * Commands, the API, the JDBC driver and tests all come through here.
 */
public final class StatementRunner {
  /** Set to false in a session, it does what {@code --no-account} does. */
  public static final String ACCOUNT = "hivejoin.account";

  /** Set to true in a session, it does what {@code --strict} does. */
  public static final String STRICT = "hivejoin.strict";

  private final Site site;
  private final HiveSession session;
  private final Options options;
  private final Bindings bindings;
  private final Effects effects;
  private final Results results;
  private final MapJoins mapJoins;
  private final NearMisses nearMisses;
  private Findings findings = new Findings();

  /** Takes statements that stand as they are, with the default options. */
  public StatementRunner(Site site) {
    this(site, new Options(), Bindings.NONE);
  }

  StatementRunner(Site site, Options options, Bindings bindings) {
    this.site = site;
    this.session = site.session();
    this.options = options;
    this.bindings = bindings;
    effects = new Effects(site);
    results =
        new Results(
            session,
            site.workspace(),
            bindings.program().filter(program -> program.body().givesWrittenFields()).isPresent());
    TableSizes sizes =
        new TableSizes(bindings::inputOf, site.engine().sharesFiles(), site.workspace().conf);
    mapJoins = new MapJoins(session, sizes, options.mapJoinLimit);
    nearMisses =
        new NearMisses(
            session,
            site.workspace(),
            bindings.program().map(Program::lookups).orElse(Map.of()),
            sizes::bytesOf);
  }

  /** Runs a statement, and returns its rows if it gives some. */
  public Optional<RowFiles> execute(HqlStatement written) {
    return run(
        written,
        ready ->
            ready.parsed().isQuery()
                ? Optional.of(query(ready, true))
                : other(ready, results::fetch));
  }

  /** Runs a statement by a call of the caller's own, which gets its final text. */
  public <T> T execute(HqlStatement written, Function<HqlStatement, T> sender) {
    return run(written, ready -> other(ready, sender));
  }

  private <T> T run(HqlStatement written, Function<Ready, T> action) {
    ParsedStatement parsed = parse(written);
    if (site.engine().sharesFiles()) {
      parsed = CallersPaths.resolve(parsed);
    }
    KnownTables tables = new KnownTables(session);
    parsed = effects.keepingFiles(written, bindings.bind(written, parsed, tables));
    Ready ready = FullJoins.guarded(new Ready(written, parsed, tables), session);
    // As GuardHook does where it runs. Without the optimizer, a second attempt is of no use.
    boolean attemptsOnce = !site.engine().sharesFiles() && ready.joins() && !session.isCostBased();
    try {
      return session.under(
          attemptsOnce ? Map.of("hive.query.reexecution.enabled", "false") : Map.of(),
          () -> action.apply(ready));
    } catch (RunFailedException failure) {
      throw failure.getCause() instanceof SQLException ? Diagnosis.of(failure, ready) : failure;
    }
  }

  ParsedStatement parse(HqlStatement statement) {
    // Hive replaces the variables of a SET when the setting is used.
    return ParsedStatement.of(
        statement.setting().isPresent()
            ? statement.text()
            : new SessionVariables(session).resolve(statement.text()));
  }

  RowFiles unaccounted(HqlStatement query) {
    return run(query, ready -> query(ready, false));
  }

  private RowFiles query(Ready ready, boolean accounted) {
    RowFiles rows;
    Results.Shape shape;
    try (MapJoins.Sizing sizing = sizingOf(ready)) {
      shape = results.shapeOf(ready.statement(), ready.parsed());
      Optional<Auditor> auditor = accounted ? auditorOf(ready) : Optional.empty();
      boolean throughOrc = shape.losesTypes() && options.keepsTypes();
      Optional<Results.Shape> fusable = Optional.of(shape).filter(text -> !throughOrc);
      Optional<RowFiles> fused =
          auditor.flatMap(found -> audit(found, ready, fusable, requireNonNull(sizing)));
      if (sizing != null) {
        if (fused.isEmpty()) {
          sizing.honourHints(ready.statement());
        }
        findings.hints.addAll(accounted ? sizing.hints() : List.of());
      }
      rows =
          fused.orElseGet(
              () ->
                  throughOrc
                      ? shape.writeWithTypes(ready.statement(), ready.parsed())
                      : shape.write(ready.statement(), ready.parsed()));
      auditor.ifPresent(found -> found.balance(rows));
    }
    if (options.verify) {
      findings.withheld = rows::count;
      verifier().verify(ready, shape, rows);
      findings.requirePassed();
    }
    return rows;
  }

  private <T> T other(Ready ready, Function<HqlStatement, T> sender) {
    try (MapJoins.Sizing sizing = sizingOf(ready)) {
      auditorOf(ready)
          .ifPresent(auditor -> audit(auditor, ready, Optional.empty(), requireNonNull(sizing)));
      if (sizing != null && !ready.parsed().explains()) {
        sizing.honourHints(ready.statement());
        findings.hints.addAll(sizing.hints());
      }
      if (options.verify) {
        verifier().verifyBeforeWriting(ready);
        findings.requirePassed();
      }
      boolean lasts = bindings.program().isPresent() && effects.lasts(ready);
      if (lasts) {
        bindings.beforeLastingChange();
      }
      T outcome = sender.apply(ready.statement());
      if (lasts) {
        effects.add(ready.written());
      }
      return outcome;
    }
  }

  /** Hive would take a bound table for empty, and give a grouping or sort of it one reducer. */
  private MapJoins.@Nullable Sizing sizingOf(Ready ready) {
    boolean readsBound =
        bindings.program().isPresent()
            && (ready.parsed().runsQueries() || ready.parsed().explains())
            && ready.tables().stored(ready.parsed().reads()).values().stream()
                .anyMatch(table -> bindings.inputOf(table).isPresent());
    return readsBound || ready.joins() ? mapJoins.size(ready) : null;
  }

  private Optional<Auditor> auditorOf(Ready ready) {
    boolean wanted =
        JoinChecks.areIn(ready)
            || (ready.joins()
                && !bindings.keepsOwnAccount()
                && (isStrict()
                    || (options.account && !session.setting(ACCOUNT).equalsIgnoreCase("false"))));
    boolean followsAnInput = bindings.program().filter(Program::isJob).isPresent();
    return wanted
        ? Optional.of(
            new Auditor(ready, session, site.workspace(), findings, nearMisses, followsAnInput))
        : Optional.empty();
  }

  boolean isStrict() {
    return options.strict || session.setting(STRICT).equalsIgnoreCase("true");
  }

  /** Fails before the statement has written anything but scratch files. */
  private Optional<RowFiles> audit(
      Auditor auditor, Ready ready, Optional<Results.Shape> shape, MapJoins.Sizing sizing) {
    int chainsBefore = findings.chains.size();
    int gapsBefore = findings.notAccounted.size();
    Optional<RowFiles> rows = auditor.audit(shape, sizing);
    List<Findings.Chain> chains = findings.chains.subList(chainsBefore, findings.chains.size());
    findings.checks.addAll(JoinChecks.of(ready, chains));
    if (isStrict()) {
      findings.checks.add(
          JoinChecks.strictly(
              chains, findings.notAccounted.subList(gapsBefore, findings.notAccounted.size())));
    }
    findings.requirePassed();
    return rows;
  }

  /** Returns the plan that a statement gets when it runs untouched. */
  public Plan planOf(HqlStatement statement) {
    Ready ready = new Ready(statement, parse(statement), new KnownTables(session));
    try (MapJoins.Sizing sizing = mapJoins.size(ready)) {
      sizing.honourHints(ready.statement());
      return Plan.of(ready.statement(), session);
    }
  }

  private Verifier verifier() {
    return new Verifier(session, site.workspace(), results, findings);
  }

  /** Returns what is known since the account was last taken. */
  public Findings findings() {
    return findings;
  }

  NearMisses nearMisses() {
    return nearMisses;
  }

  MapJoinSizing.Budget budget() {
    return mapJoins.budget();
  }

  /** Returns the lines that name the statements which have taken effect. */
  String effects() {
    return effects.note();
  }

  /** Returns the account of the statements since the last call. */
  public Account takeAccount(long written, double seconds) {
    Findings taken = findings;
    findings = new Findings();
    return taken.account("sql", List.of(), taken.steps(), written, seconds);
  }
}

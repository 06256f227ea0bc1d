package io.hivejoin.run;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.check.Findings;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Variables;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import io.hivejoin.verify.Ledger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** What the body of a program runs its statements with. */
public final class Execution {
  private final StatementRunner runner;
  private final OwnTables own;
  private final Variables variables;
  private final Site site;
  final Map<String, RowFiles> furtherRows = new LinkedHashMap<>();

  Execution(StatementRunner runner, OwnTables own, Variables variables, Site site) {
    this.runner = runner;
    this.own = own;
    this.variables = variables;
    this.site = site;
  }

  public HiveSession session() {
    return site.session();
  }

  /** Returns whether tables that are not temporary outlast the call. */
  public boolean keepsTables() {
    return site.keepsTables();
  }

  public Findings findings() {
    return runner.findings();
  }

  /** Runs a statement, and returns its rows if it gives some. */
  public Optional<RowFiles> execute(HqlStatement written) {
    return runner.execute(variables.apply(written));
  }

  /**
   * Runs a statement of a job. A query that fills a table of rows gets its account as any other.
   */
  public void run(HqlStatement written) {
    HqlStatement statement = variables.apply(written);
    Optional<TableDefinition> filled =
        Optional.of(statement)
            .filter(create -> create.startsWith("CREATE"))
            .flatMap(create -> runner.parse(create).definition())
            .filter(
                table ->
                    OwnTables.isOne(table)
                        && !OwnTables.isAccount(table)
                        && table.query().isPresent()
                        && table.properties().isEmpty());
    if (filled.isPresent()) {
      own.add(
          filled.get().name(),
          runner
              .execute(statement.withText(filled.get().query().orElseThrow().text()))
              .orElseThrow());
    } else {
      runner.execute(statement);
    }
  }

  /** Returns the rows of a job's last query. Those of a whole table are in its files already. */
  public RowFiles resultOf(HqlStatement written) {
    HqlStatement query = variables.apply(written);
    return runner
        .parse(query)
        .wholeTable()
        .flatMap(own::rowsOf)
        .or(() -> runner.execute(query))
        .orElseThrow(
            () ->
                new WrongCallException(
                    query.where() + "a job ends with the SELECT that gives its result"));
  }

  /** Returns the rows of a query whose joins only repeat what the account has already. */
  public RowFiles unaccounted(HqlStatement query) {
    return runner.unaccounted(variables.apply(query));
  }

  /** Gives the rows for one of the body's further files. */
  public void writeAlso(String file, RowFiles rows) {
    furtherRows.put(file, rows);
  }

  public boolean isStrict() {
    return runner.isStrict();
  }

  /** Drops a table of rows that is no longer needed, with its files. */
  public void discard(String table) {
    own.discard(TableName.of(table));
  }

  /** Returns the sums of the script's own account tables. */
  public Ledger ledger() {
    return own.ledger();
  }
}

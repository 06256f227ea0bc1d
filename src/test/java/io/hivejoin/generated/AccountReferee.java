package io.hivejoin.generated;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.run.Site;
import io.hivejoin.run.StatementRunner;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.verify.Account;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs generated queries with and without the account, and counts each of their joins again in
 * DuckDB.
 */
final class AccountReferee implements AutoCloseable {
  final List<String> faults = new ArrayList<>();
  final Multiset<String> counts = TreeMultiset.create();
  private final Engine engine = Target.engine();
  private final Workspace workspace = new Workspace();
  private final HiveSession session = engine.open(Engine.Catalog.PRIVATE);
  private final StatementRunner runner =
      new StatementRunner(Site.prepare(session, engine, Engine.Catalog.PRIVATE, workspace, null));
  private final Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
  private boolean partitioned;

  AccountReferee() throws SQLException {}

  /** Only the rows are compared over partitions: which of them Hive reads decides the figures. */
  void load(Tables tables, boolean withPartitions) throws SQLException {
    partitioned = withPartitions;
    session.execute("SET hive.cbo.enable=true");
    Target.statementsOf(tables)
        .forEach(
            statement ->
                session.execute(
                    withPartitions
                        ? statement
                        : statement.replace(") PARTITIONED BY (p STRING)", ", p STRING)")));
    tables.loadInto(duckDb);
  }

  void execute(String statement) {
    session.execute(statement);
  }

  void judge(String name, Query query, boolean optimizer) throws SQLException {
    session.execute("SET hive.cbo.enable=" + optimizer);
    session.execute("SET hive.auto.convert.join=" + query.mapJoins());
    // Each join gets a line of its own, by which its step is known.
    List<Integer> starts =
        query.chains().stream()
            .flatMap(chain -> chain.joins().stream())
            .map(join -> startOf(join, query))
            .sorted()
            .toList();
    StringBuilder text = new StringBuilder(query.hiveQl());
    Lists.reverse(starts).forEach(start -> text.insert(start, "\n"));
    HqlStatement statement = new HqlStatement("q", 1, text.toString(), List.of());
    Multiset<List<String>> plain;
    try {
      plain = rows(statement, false);
    } catch (RunFailedException refused) {
      counts.add("queries that Hive refuses");
      return;
    }
    runner.takeAccount(0, 0);
    String where =
        name
            + ", optimizer "
            + optimizer
            + ", map joins "
            + query.mapJoins()
            + ": "
            + query.hiveQl()
            + ": ";
    if (!rows(statement, true).equals(plain)) {
      faults.add(where + "other rows with the account");
    }
    counts.add("queries");
    Account account = runner.takeAccount(0, 0);
    if (!account.passed()) {
      faults.add(where + account.checks());
    }
    account
        .notAccounted()
        .forEach(join -> counts.add("not accounted: " + StringUtils.left(join.reason(), 90)));
    account.notAccounted().stream()
        .filter(join -> join.reason().startsWith("counting it failed"))
        .forEach(join -> faults.add(where + join.reason()));
    for (Chain chain : partitioned ? List.<Chain>of() : query.chains()) {
      for (int place = 0; place < comparableJoins(chain); place++) {
        int line = 2 + starts.indexOf(startOf(chain.joins().get(place), query));
        for (Account.Step step :
            account.steps().stream().filter(found -> found.line() == line).toList()) {
          List<Long> ours = List.of(step.matched(), step.unmatched(), step.extra());
          List<Long> theirs = figures(query, chain, place);
          counts.add("joins compared");
          if (!ours.equals(theirs)) {
            faults.add(
                where
                    + "join "
                    + chain.joins().get(place).right().alias()
                    + " has "
                    + ours
                    + ", not "
                    + theirs);
          }
        }
      }
    }
  }

  private static int startOf(Chain.Join join, Query query) {
    Matcher source =
        Pattern.compile(Pattern.quote(join.right().withAlias().hive()) + "\\b")
            .matcher(query.hiveQl());
    return source.find() ? source.start() : 0;
  }

  private Multiset<List<String>> rows(HqlStatement statement, boolean accounted) {
    session.execute("SET " + StatementRunner.ACCOUNT + "=" + accounted);
    try (Stream<List<String>> rows = runner.execute(statement).orElseThrow().stream()) {
      return HashMultiset.create(rows.toList());
    }
  }

  /** A random condition on two tables may happen to give a key to a join that has none. */
  private static int comparableJoins(Chain chain) {
    boolean chanceKeys =
        chain.where().stream()
            .skip(commasBefore(chain, chain.joins().size()))
            .anyMatch(condition -> condition.aliases().size() > 1);
    return (int)
        chain.joins().stream()
            .takeWhile(
                join ->
                    join.kind() != Chain.Kind.CROSS
                        && !(chanceKeys && (join.on() == null || join.on().hive().contains(" < "))))
            .count();
  }

  /** The generator puts the keys of the commas first among the conditions. */
  private static int commasBefore(Chain chain, int place) {
    return (int)
        chain.joins().stream().limit(place).filter(join -> join.kind() == Chain.Kind.COMMA).count();
  }

  /** Counts the partners of each row that enters a join. */
  private List<Long> figures(Query query, Chain chain, int place) throws SQLException {
    Chain.Join join = chain.joins().get(place);
    List<Sql> filters = new ArrayList<>(chain.where().subList(0, commasBefore(chain, place)));
    if (chain.joins().stream()
        .noneMatch(any -> any.kind() == Chain.Kind.RIGHT || any.kind() == Chain.Kind.FULL)) {
      chain.where().stream()
          .filter(
              condition ->
                  condition.aliases().stream()
                      .allMatch(
                          alias ->
                              alias.equals(chain.first().alias())
                                  || !condition.hive().contains(alias + ".")))
          .forEach(filters::add);
    }
    Sql counting =
        Sql.of(
            "%s SELECT COUNT(*) FILTER (n > 0), COUNT(*) FILTER (n = 0), COALESCE(SUM(GREATEST(n - 1, 0)), 0)"
                + " FROM (SELECT (SELECT COUNT(*) FROM %s WHERE %s) AS n FROM %s%s)",
            query.with(),
            join.right().withAlias(),
            join.on() == null ? chain.where().get(commasBefore(chain, place)) : join.on(),
            chain.from(place),
            Sql.list(" WHERE ", " AND ", filters));
    try (Statement statement = duckDb.createStatement();
        ResultSet row = statement.executeQuery(counting.duck())) {
      row.next();
      return List.of(
          row.getLong(1), row.getLong(2), join.kind() == Chain.Kind.SEMI ? 0 : row.getLong(3));
    }
  }

  @Override
  public void close() throws SQLException {
    session.close();
    workspace.close();
    engine.close();
    duckDb.close();
  }
}

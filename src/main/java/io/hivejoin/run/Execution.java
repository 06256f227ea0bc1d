package io.hivejoin.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.hive.RecordInputFormat;
import io.hivejoin.hive.scan.Receipts;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Variables;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Ledger;
import io.hivejoin.verify.MapJoinSizing;
import io.hivejoin.verify.Plan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One pass of a program through a session, with its tables in the run's workspace. */
public final class Execution {
  private static final Pattern OUR_FORMAT =
      Pattern.compile("\\$\\{hivevar:hj_(rows|account)}(?!\\s+(?i:LOCATION))");

  public final HiveSession session;
  public final Workspace workspace;
  public final Variables variables;
  final List<Account.Hint> hints = new ArrayList<>();
  final List<Account.Check> checks = new ArrayList<>();
  public final List<String> warnings = new ArrayList<>();
  private final Program program;
  private final Planner planner;
  private final Map<String, Path> inputFolders = new HashMap<>();
  private final Map<String, Path> rowFolders = new LinkedHashMap<>();
  private final List<Path> accountFolders = new ArrayList<>();
  private List<RowFiles> results = List.of();

  private Execution(
      Program program, HiveSession session, Workspace workspace, MapJoinSizing.Budget budget) {
    this.program = program;
    this.session = session;
    this.workspace = workspace;
    this.planner = new Planner(program, budget, workspace.conf);
    this.variables = planner.variables;
  }

  /**
   * Runs a program. If a reader finds that a file's lines are not its records, runs it again
   * unsplit.
   */
  public static Execution of(
      Program program,
      HiveSession session,
      Workspace workspace,
      MapJoinSizing.Budget budget,
      boolean keepsAllBadRecords)
      throws IOException {
    try {
      return new Execution(program, session, workspace, budget).runAll(keepsAllBadRecords);
    } catch (BadInputException e) {
      if (!String.valueOf(e.getMessage()).contains(RecordInputFormat.NEEDS_UNSPLIT)) {
        throw e;
      }
      session.dropTemporaryTables();
      session.execute("SET " + RecordInputFormat.SPLIT + "=false");
      return new Execution(program, session, workspace, budget).runAll(keepsAllBadRecords);
    }
  }

  private Execution runAll(boolean keepsAllBadRecords) throws IOException {
    for (Input input : program.inputs()) {
      Path folder = input.stage(workspace, keepsAllBadRecords);
      inputFolders.put(input.name(), folder);
      variables.text(input.name(), folder.toString());
    }
    planner.settings().forEach(session::execute);
    results = program.body().run(planner.statements, this);
    return this;
  }

  List<RowFiles> results() {
    return results;
  }

  public void run(HqlStatement statement) throws IOException {
    for (HqlStatement ready : planner.expand(statement)) {
      HqlStatement placed = placeInWorkspace(ready);
      readHints(placed);
      session.execute(placed);
    }
  }

  /**
   * Keeps the files of a table in one of our formats where the runner can read them, even once it
   * is dropped.
   */
  private HqlStatement placeInWorkspace(HqlStatement statement) throws IOException {
    String table = statement.temporaryTable();
    Matcher format = OUR_FORMAT.matcher(statement.text());
    if (table == null || !format.find()) {
      return statement;
    }
    Path folder = workspace.newFolder(table);
    if (format.group(1).equals("account")) {
      accountFolders.add(folder);
    } else {
      rowFolders.put(table, folder);
    }
    String located =
        statement.text().substring(0, format.end())
            + " LOCATION "
            + Hql.literal(folder.toString())
            + statement.text().substring(format.end());
    return statement.withText(
        located.replaceFirst("(?i)^(CREATE\\s+TEMPORARY\\s+)TABLE", "$1EXTERNAL TABLE"));
  }

  private void readHints(HqlStatement statement) {
    Map<String, Set<String>> hinted = planner.hintsOf(statement);
    if (!hinted.isEmpty()) {
      Set<String> inMemory = Plan.of(statement, session).tablesInMemory();
      hinted.forEach(
          (name, tables) ->
              hints.add(planner.sizing.outcome(planner.nameOf(name, tables), tables, inMemory)));
    }
  }

  /** Returns the rows of a job's last query. Those of a whole table are in its files already. */
  public RowFiles resultOf(HqlStatement query) throws IOException {
    String whole = variables.apply(query).wholeTable();
    if (whole != null && rowFolders.containsKey(whole)) {
      return rowsOf(whole);
    }
    run(query.withText("CREATE TEMPORARY TABLE hj_result ${hivevar:hj_rows} AS " + query.text()));
    return rowsOf("hj_result");
  }

  private RowFiles rowsOf(String table) {
    List<List<@Nullable String>> columns = session.query(HqlStatement.of("DESCRIBE " + table));
    return new RowFiles(
        columns.stream().map(column -> String.valueOf(column.get(0)).strip()).toList(),
        columns.stream().map(column -> String.valueOf(column.get(1)).strip()).toList(),
        requireNonNull(rowFolders.get(table)),
        workspace.conf);
  }

  /** Drops a table of rows that is no longer needed, with its files. */
  public void discard(String table) throws IOException {
    Path folder = requireNonNull(rowFolders.remove(table));
    session.execute("DROP TABLE " + table);
    workspace.files(folder).delete(folder, true);
  }

  /** Returns whether the script keeps an account. */
  boolean hasLedger() {
    return !accountFolders.isEmpty();
  }

  public Ledger ledger() {
    Ledger ledger = new Ledger();
    for (Path folder : accountFolders) {
      try (Stream<List<@Nullable String>> rows =
          new RowFiles(List.of(), List.of(), folder, workspace.conf).stream()) {
        rows.forEach(ledger::add);
      }
    }
    return ledger;
  }

  /** Returns the rows that the account is about: those of the first table of rows. */
  RowFiles accountedRows(RowFiles result) {
    return result.in(Iterables.getFirst(rowFolders.values(), result.folder));
  }

  /** Returns what the readers of an input counted. */
  public Receipts receipts(Input input) throws IOException {
    Path folder = requireNonNull(inputFolders.get(input.name()));
    Receipts receipts = Receipts.in(folder, workspace.conf);
    if (receipts == null) {
      session.execute("SELECT MAX(position) FROM " + input.table());
      receipts = Receipts.in(folder, workspace.conf);
    }
    if (receipts == null) {
      throw new RunFailedException(
          "Hive did not read all of "
              + input.table()
              + ", or cannot write to the scratch folder "
              + folder);
    }
    return receipts;
  }
}

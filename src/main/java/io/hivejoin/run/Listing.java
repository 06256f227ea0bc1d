package io.hivejoin.run;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.Streams;
import io.hivejoin.engine.HiveVersion;
import io.hivejoin.engine.Workspace;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.input.CallersPaths;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.input.KnownTables;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.script.TextTables;
import io.hivejoin.script.Variables;
import io.hivejoin.script.query.Column;
import io.hivejoin.script.query.Edits;
import io.hivejoin.script.query.Names;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import io.hivejoin.text.Excerpt;
import io.hivejoin.verify.AuditQuery;
import io.hivejoin.verify.JoinChain;
import io.hivejoin.verify.MapJoinSizing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The HiveQL of a run as a script that stands alone: over the inputs' own paths, with each account
 * in temporary tables before the statement that it is about.
 */
public final class Listing {
  private final Program program;
  private final Options options;
  private final Binder binder;
  private final Map<TableName, List<Column.Origin>> tables = new HashMap<>();
  private final Multiset<String> accountTables = HashMultiset.create();
  private final List<String> lines = new ArrayList<>();
  private boolean keepsOwnAccount;

  private Listing(Program program, Options options, Binder binder) {
    this.program = program;
    this.options = options;
    this.binder = binder;
  }

  public static String of(Function<Binder, Program> job, Options options) {
    try (Workspace workspace = new Workspace()) {
      Binder binder =
          new Binder(
              workspace,
              options.reading,
              options.readingByInput,
              table -> {
                throw new WrongCallException(
                    "--print-sql starts no Hive, and so cannot know the columns of table:"
                        + Excerpt.of(table));
              });
      return new Listing(job.apply(binder), options, binder).text();
    }
  }

  private String text() {
    Script.builtIn("init").statements().forEach(statement -> lines.add(statement.text()));
    Variables variables = program.variables();
    program
        .body()
        .statements(new MapJoinSizing.Budget(EmbeddedHive.mapJoinMemory(), options.mapJoinLimit))
        .stream()
        .map(variables::apply)
        .forEach(this::add);
    return lines.stream()
        .map(
            text ->
                text.lines()
                        .filter(line -> line.isEmpty() || !line.isBlank())
                        .collect(joining("\n"))
                    + (text.contains("\n") ? ";\n\n" : ";\n"))
        .collect(joining());
  }

  private void add(HqlStatement statement) {
    ParsedStatement parsed = CallersPaths.resolve(statement.parse());
    Names names = new Names(table -> Optional.ofNullable(tables.get(table)));
    if (options.account && !keepsOwnAccount && parsed.runsQueries()) {
      JoinChain.allIn(parsed, names).stream()
          .filter(chain -> !chain.links().isEmpty())
          .forEach(chain -> addAccount(chain, statement, parsed));
    }
    lines.add(
        Variables.withoutFormats(
            parsed
                .definition()
                .flatMap(table -> define(table, parsed, names))
                .orElse(parsed.text())));
  }

  /** Takes note of a table's columns, and gives one over text its reading options. */
  private Optional<String> define(TableDefinition table, ParsedStatement statement, Names names) {
    Map<String, String> columns = new LinkedHashMap<>(table.columns());
    table
        .query()
        .flatMap(query -> names.outputOf(statement.blocks().get(0)))
        .orElse(List.of())
        .forEach(column -> columns.put(column.name(), ""));
    tables.put(
        table.name(), KnownTables.originsOf(table.name(), columns, table.partitionColumns()));
    keepsOwnAccount |= program.isJob() && OwnTables.isAccount(table);
    String input =
        program.inputs().stream()
            .filter(given -> table.name().equals(TableName.of(given.table())))
            .map(Input::name)
            .findFirst()
            .orElse(table.name().name());
    return Optional.of(table)
        .filter(TextTables::isOne)
        .map(
            text ->
                text.with(Optional.empty(), Hql.properties(binder.reading(input).asProperties())));
  }

  private void addAccount(JoinChain chain, HqlStatement statement, ParsedStatement parsed) {
    AuditQuery query =
        new AuditQuery(
            chain, new AuditQuery.Form(chain.links(), List.of(), false, chain.weight(statement)));
    List<String> names =
        new ArrayList<>(
            Lists.transform(
                chain.links(), link -> "hj_account_" + chain.block().nameOf(link.join())));
    chain.weight(statement).ifPresent(weight -> names.add("hj_account_merged"));
    names.add("hj_totals");
    if (accountTables.isEmpty()) {
      lines.add(
          "SET %s=%s|${hiveconf:%1$s}"
              .formatted(HiveVersion.EXCLUDED_RULES, AuditQuery.HARMFUL_RULES));
    }
    List<String> made =
        Streams.zip(names.stream(), query.tableDefinitions().stream(), this::newTable).toList();
    lines.add(query.text(made, new Edits(parsed.text()), Optional.empty()));
  }

  private String newTable(String wanted, String definition) {
    int earlier = accountTables.add(wanted, 1);
    String name = Hql.name(wanted + (earlier == 0 ? "" : "_" + (earlier + 1)));
    lines.add("CREATE TEMPORARY TABLE " + name + " " + definition);
    return name;
  }
}

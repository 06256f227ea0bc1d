package io.hivejoin.run;

import io.hivejoin.engine.Locations;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.Receipts;
import io.hivejoin.run.input.BadRecords;
import io.hivejoin.run.input.Binder;
import io.hivejoin.run.input.BoundTables;
import io.hivejoin.run.input.FileTable;
import io.hivejoin.run.input.Input;
import io.hivejoin.run.input.KnownTables;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.TextTables;
import io.hivejoin.script.query.Node;
import io.hivejoin.script.query.ParsedStatement;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.Path;

/**
 * Binds the tables of a program's statements to its inputs, and keeps its outputs away from them.
 */
final class ProgramBindings implements Bindings, AutoCloseable {
  final BoundTables bound;
  final OwnTables own;
  private final Program program;
  private final Site site;
  private final Options options;
  private final Binder binder;
  private final BiConsumer<Path, String> requireOutside;
  private final Map<TableName, Path> inputFolders = new HashMap<>();
  private final FileTables fileTables;
  // The bound tables that are not temporary. A later run of this process may see them.
  private final Set<TableName> lingering = new LinkedHashSet<>();
  private String database = "default";

  /** Takes what refuses an output at a place that is read. */
  ProgramBindings(
      Program program,
      Site site,
      Options options,
      Binder binder,
      BiConsumer<Path, String> requireOutside) {
    this.program = program;
    this.site = site;
    this.options = options;
    this.binder = binder;
    this.requireOutside = requireOutside;
    bound = new BoundTables(site.session(), site.workspace(), options.rejects != null);
    own = new OwnTables(site.session(), site.workspace());
    fileTables = new FileTables(program.fileTables(), bound);
    program
        .inputs()
        .forEach(input -> inputFolders.put(TableName.of(input.table()), bound.bind(input)));
  }

  @Override
  public ParsedStatement bind(HqlStatement written, ParsedStatement statement, KnownTables tables) {

    database = statement.usedDatabase().orElse(database);
    statement
        .changes()
        .forEach(
            table ->
                tables
                    .info(table)
                    .flatMap(bound::pathOf)
                    .ifPresent(
                        path -> {
                          unbind(statement, table, path);
                          tables.forget();
                        }));
    Stream.concat(statement.locations().stream(), statement.loaded().stream())
        .forEach(path -> noteRead(path.value()));
    if (statement.runsQueries()) {
      tables.stored(statement.reads()).values().stream()
          .filter(table -> bound.read(table).isEmpty())
          .forEach(table -> noteRead(table.location()));
    }
    fileTables
        .judge(written, statement, tables)
        .forEach(
            (name, table) -> {
              redefine(name, tables.info(name).orElseThrow(), table);
              tables.forget();
            });
    return statement.definition().flatMap(this::bind).map(ParsedStatement::of).orElse(statement);
  }

  private void redefine(TableName name, TableInfo old, FileTable table) {
    boolean temporary = site.session().isTemporary(name);
    bound.unbind(old);
    site.session().ownership().drop(name);
    TableDefinition definition =
        HqlStatement.of(table.definition(name, temporary)).parse().definition().orElseThrow();
    site.session()
        .execute(
            definition.with(
                Optional.of(Hql.literal(bound.bind(table.input()).toString())), List.of()));
  }

  private void noteRead(String location) {
    if (!location.isEmpty()) {
      // Hadoop would take the start of table:orders for a scheme.
      Path path = location.contains(":/") ? new Path(location) : new Path(null, null, location);
      boolean local = path.toUri().getScheme() == null && site.engine().sharesFiles();
      requireOutside.accept(local ? new Path("file", null, location) : path, location);
    }
  }

  /** A table that is changed stands over the user's own path again, as Hive would have it. */
  private void unbind(ParsedStatement statement, TableName table, String path) {
    boolean harmless =
        statement.dropsTable()
            || statement.newName().isPresent()
            || statement.analyzes()
            || statement
                .setProperties()
                .filter(names -> names.stream().noneMatch(name -> name.startsWith("hivejoin.")))
                .isPresent();
    if (!harmless) {
      moveBack(table, path);
    }
  }

  private void moveBack(TableName table, String path) {
    String uri = Uncheck.get(() -> Locations.qualified(path, binder.conf)).toString();
    site.session().execute("ALTER TABLE " + table.hql() + " SET LOCATION " + Hql.literal(uri));
  }

  private Optional<String> bind(TableDefinition table) {
    if (program.isJob() && OwnTables.isOne(table)) {
      return Optional.of(own.place(table));
    }
    if (!TextTables.isOne(table)) {
      return Optional.empty();
    }
    Optional<Input> given =
        program.inputs().stream()
            .filter(input -> table.name().equals(TableName.of(input.table())))
            .findFirst();
    String name = given.map(Input::name).orElse(table.name().name());
    Optional<Path> folder =
        Optional.ofNullable(inputFolders.remove(table.name()))
            .or(
                () ->
                    table
                        .location()
                        .map(Node::value)
                        .filter(path -> mayBind(table, path))
                        .map(
                            path ->
                                bound.bind(
                                    name,
                                    path,
                                    () ->
                                        binder.bindAnew(
                                            name,
                                            path,
                                            Binder.declarationOf(table, text -> text)))));
    if (folder.isPresent() && !table.isTemporary()) {
      lingering.add(table.name().in(database));
    }
    return Optional.of(
        table.with(
            folder.map(found -> Hql.literal(found.toString())),
            Hql.properties(binder.reading(name).asProperties())));
  }

  /** A manifest goes with the call, and on another's server a path is not the caller's. */
  private boolean mayBind(TableDefinition table, String path) {
    boolean lasts = site.keepsTables() && !table.isTemporary();
    java.nio.file.Path local = site.engine().sharesFiles() ? Locations.local(path) : null;
    if ((lasts || table.isPartitioned()) && local != null && Files.isRegularFile(local)) {
      throw new WrongCallException(
          "the LOCATION of "
              + table.name()
              + " is one file, and a kept or partitioned table needs a folder. Name its folder, or write CREATE TEMPORARY EXTERNAL TABLE");
    }
    return !lasts && !table.isPartitioned() && site.engine().sharesFiles();
  }

  @Override
  public void beforeLastingChange() {
    refuseBadRecords(bound.settle(true));
  }

  /** Stops the run at bad records, unless they go to a file of rejects. */
  void refuseBadRecords(Map<Input, Receipts> receipts) {
    if (options.rejects == null) {
      Uncheck.run(
          () ->
              new BadRecords(receipts, binder.conf)
                  .refuse(", or set bad records aside with --rejects FILE"));
    }
  }

  @Override
  public Optional<Input> inputOf(TableInfo table) {
    return bound.read(table);
  }

  @Override
  public Optional<Program> program() {
    return Optional.of(program);
  }

  @Override
  public boolean keepsOwnAccount() {
    return own.hasLedger();
  }

  /** Leaves no table over the workspace, which is about to go. */
  @Override
  public void close() {
    try {
      for (TableName table : lingering) {
        TableInfo.of(table.hql(), site.session())
            .flatMap(bound::pathOf)
            .ifPresent(
                path -> {
                  java.nio.file.Path local = Locations.local(path);
                  if (program.inputs().stream()
                          .anyMatch(input -> input.table().equals(table.name()))
                      || (local != null && !Files.isDirectory(local))) {
                    site.session().ownership().drop(table);
                  } else {
                    moveBack(table, path);
                  }
                });
      }
    } catch (RunFailedException cancelled) {
      // The run's own failure is the one to report.
    }
  }
}

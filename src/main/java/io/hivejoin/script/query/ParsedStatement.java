package io.hivejoin.script.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.jspecify.annotations.Nullable;

/** What one statement reads, writes and drops. All that is not known counts as a change. */
public final class ParsedStatement {
  private final String text;
  private final @Nullable Node root;
  private final List<Block> blocks = new ArrayList<>();

  private ParsedStatement(String text, @Nullable Node root) {
    this.text = text;
    this.root = root;
  }

  /** Takes a statement whose variables are replaced. */
  public static ParsedStatement of(String text) {
    ParsedStatement statement = new ParsedStatement(text, Trees.ofStatement(text).orElse(null));
    statement
        .roots()
        .flatMap(Branch::outsideSubqueries)
        .filter(node -> node.is(HiveParser.TOK_QUERY))
        .forEach(query -> new Block(query, null, null, statement.blocks));
    return statement;
  }

  private Stream<Node> roots(int... types) {
    return Stream.ofNullable(root).filter(node -> types.length == 0 || node.is(types));
  }

  private boolean is(int... types) {
    return roots(types).findAny().isPresent();
  }

  public String text() {
    return text;
  }

  /** Returns all query blocks, the outermost first. */
  public List<Block> blocks() {
    return blocks;
  }

  /** Returns the table names of the statement's queries, each where it stands. */
  public List<Relation> tableReferences() {
    return blocks.stream()
        .flatMap(block -> block.relations().stream())
        .filter(relation -> relation.table().isPresent())
        .toList();
  }

  /** Returns the tables and views that it names as sources. */
  public List<TableName> reads() {
    return Stream.concat(
            tableReferences().stream().flatMap(relation -> relation.table().stream()),
            roots(HiveParser.TOK_MERGE)
                .flatMap(merge -> merge.children(HiveParser.TOK_TABREF))
                .map(table -> TableName.of(table.child(0))))
        .distinct()
        .toList();
  }

  /** Returns whether it is a query whose rows go to the caller. */
  public boolean isQuery() {
    return is(HiveParser.TOK_QUERY) && branches().stream().allMatch(Branch::givesRows);
  }

  /** Returns whether Hive runs its queries, and does not just store or explain them. */
  public boolean runsQueries() {
    return changesRows()
        || is(
            HiveParser.TOK_QUERY,
            HiveParser.TOK_CREATETABLE,
            HiveParser.TOK_CREATE_MATERIALIZED_VIEW);
  }

  boolean changesRows() {
    return is(HiveParser.TOK_MERGE, HiveParser.TOK_UPDATE_TABLE, HiveParser.TOK_DELETE_FROM);
  }

  public boolean explains() {
    return is(HiveParser.TOK_EXPLAIN);
  }

  /** Returns whether it is a query, or shows or explains something, or sets up the session. */
  public boolean changesNothing() {
    return isQuery()
        || is(HiveParser.TOK_SWITCHDATABASE)
        || roots().anyMatch(node -> StringUtils.startsWithAny(node.name(), "tok_show", "tok_desc"))
        || roots(HiveParser.TOK_EXPLAIN)
            .anyMatch(explain -> explain.find(HiveParser.KW_ANALYZE).isEmpty())
        || definesForTheSession();
  }

  /** Returns whether it makes or drops a temporary function or a macro. */
  public boolean definesForTheSession() {
    return is(HiveParser.TOK_CREATEMACRO, HiveParser.TOK_DROPMACRO)
        || roots(HiveParser.TOK_CREATEFUNCTION, HiveParser.TOK_DROPFUNCTION)
            .anyMatch(function -> function.find(HiveParser.TOK_TEMPORARY).isPresent());
  }

  private List<Branch> branches() {
    return is(HiveParser.TOK_QUERY) ? blocks.get(0).branches() : List.of();
  }

  /** Returns the tables whose rows or definition it changes, or that it drops. */
  public List<TableName> changes() {
    return Stream.concat(
            branches().stream().flatMap(branch -> branch.table().stream()),
            roots(
                    HiveParser.TOK_ALTERTABLE,
                    HiveParser.TOK_DROPTABLE,
                    HiveParser.TOK_TRUNCATETABLE,
                    HiveParser.TOK_LOAD,
                    HiveParser.TOK_MERGE,
                    HiveParser.TOK_UPDATE_TABLE,
                    HiveParser.TOK_DELETE_FROM,
                    HiveParser.TOK_ANALYZE)
                .flatMap(node -> node.all(HiveParser.TOK_TABNAME).limit(1))
                .map(TableName::of))
        .toList();
  }

  public boolean isInsert() {
    return is(HiveParser.TOK_QUERY) && !isQuery();
  }

  public boolean dropsTable() {
    return is(HiveParser.TOK_DROPTABLE);
  }

  public boolean analyzes() {
    return is(HiveParser.TOK_ANALYZE);
  }

  public boolean createsView() {
    return is(HiveParser.TOK_CREATEVIEW, HiveParser.TOK_CREATE_MATERIALIZED_VIEW);
  }

  /** Returns the join of a {@code MERGE}: that of its source with the table that it changes. */
  public Optional<String> mergeAsQuery() {
    return roots(HiveParser.TOK_MERGE)
        .map(
            merge ->
                merge.children().stream().filter(part -> !part.is(HiveParser.QUERY_HINT)).toList())
        .map(
            parts ->
                "SELECT 1 FROM "
                    + parts.get(1).text()
                    + " LEFT JOIN "
                    + parts.get(0).text()
                    + " ON "
                    + parts.get(2).text())
        .findFirst();
  }

  public Optional<TableDefinition> definition() {
    return roots(HiveParser.TOK_CREATETABLE).map(TableDefinition::new).findFirst();
  }

  /** Returns the database that a {@code USE} names. */
  public Optional<String> usedDatabase() {
    return roots(HiveParser.TOK_SWITCHDATABASE).map(use -> use.child(0).name()).findFirst();
  }

  /** Returns the new name that it gives a table. */
  public Optional<TableName> newName() {
    return alteration(HiveParser.TOK_ALTERTABLE_RENAME)
        .map(rename -> TableName.of(rename.child(0)));
  }

  /** Returns the names of the table properties that it sets, if it does just that. */
  public Optional<List<String>> setProperties() {
    return alteration(HiveParser.TOK_ALTERTABLE_PROPERTIES)
        .map(
            list ->
                list.all(HiveParser.TOK_TABLEPROPERTY)
                    .map(property -> property.child(0).value())
                    .toList());
  }

  /** Returns the table from which an {@code EXCHANGE PARTITION} moves files. */
  public Optional<TableName> exchangedFrom() {
    return alteration(HiveParser.TOK_ALTERTABLE_EXCHANGEPARTITION)
        .map(exchange -> TableName.of(exchange.child(1)));
  }

  private Optional<Node> alteration(int type) {
    return roots(HiveParser.TOK_ALTERTABLE).flatMap(alter -> alter.children(type)).findFirst();
  }

  /** Returns the literal of the files that a {@code LOAD DATA} reads. */
  public Optional<Node> loaded() {
    return roots(HiveParser.TOK_LOAD).map(load -> load.child(0)).findFirst();
  }

  /** Returns whether it is a {@code LOAD DATA} without {@code LOCAL}, which moves its files. */
  public boolean movesLoadedFiles() {
    return roots(HiveParser.TOK_LOAD).anyMatch(load -> load.find(HiveParser.KW_LOCAL).isEmpty());
  }

  /** Returns the same {@code LOAD DATA} with {@code LOCAL}, which copies. */
  public String loadingACopy() {
    return "LOAD DATA LOCAL INPATH " + text.substring(loaded().orElseThrow().span().start());
  }

  /** Returns the literals of the places that it gives to tables and partitions. */
  public List<Node> locations() {
    return literalsOf(
        HiveParser.TOK_TABLELOCATION,
        HiveParser.TOK_PARTITIONLOCATION,
        HiveParser.TOK_ALTERTABLE_LOCATION,
        HiveParser.TOK_ALTERPARTITION_LOCATION);
  }

  /** Returns the literals of the folders that it overwrites. */
  public List<Node> directories() {
    return literalsOf(HiveParser.TOK_DIR);
  }

  /** Returns the literals of all files and folders that it names. */
  public List<Node> paths() {
    return Stream.of(
            locations(),
            directories(),
            loaded().stream().toList(),
            literalsOf(
                HiveParser.TOK_DATABASELOCATION,
                HiveParser.TOK_DATABASE_MANAGEDLOCATION,
                HiveParser.TOK_EXPORT,
                HiveParser.TOK_IMPORT),
            roots()
                .flatMap(node -> node.all(HiveParser.TOK_RESOURCE_URI))
                .map(resource -> resource.child(1))
                .toList())
        .flatMap(List::stream)
        .toList();
  }

  private List<Node> literalsOf(int... types) {
    return roots()
        .flatMap(node -> node.all(types))
        .flatMap(node -> node.find(HiveParser.StringLiteral).stream())
        .toList();
  }

  /** Returns the table of which it just selects all. */
  public Optional<TableName> wholeTable() {
    if (!isQuery() || blocks.size() != 1 || blocks.get(0).relations().size() != 1) {
      return Optional.empty();
    }
    Branch branch = branches().get(0);
    Relation relation = blocks.get(0).relations().get(0);
    boolean all =
        branch.items().size() == 1 && branch.items().get(0).child(0).is(HiveParser.TOK_ALLCOLREF);
    return relation
        .table()
        .filter(table -> all && branch.keepsEachRow(false) && relation.node.children().size() == 1);
  }

  /** Returns what would make its rows differ from one run to the next. */
  public Optional<String> chance() {
    return roots().flatMap(node -> Chance.in(node).stream()).findFirst();
  }

  /** Returns a query with a destination, such as {@code INSERT INTO t}. */
  public String into(String destination) {
    Node query = blocks.get(0).query;
    Node select = branches().get(0).select();
    boolean fromFirst =
        select.isWritten()
            && query
                .find(HiveParser.TOK_FROM)
                .filter(from -> from.firstToken < select.firstToken)
                .isPresent();
    int at =
        fromFirst
            ? select.span().start()
            : query.find(HiveParser.TOK_CTE).map(with -> with.span().end()).orElse(0);
    return query.edits().insert(at, " " + destination + " ").toString();
  }

  /** Returns a query with {@code LIMIT 0}, which Hive compiles but does not run. */
  public String withoutRows() {
    Node insert = branches().get(0).insert;
    return insert
        .find(HiveParser.TOK_LIMIT)
        .map(limit -> insert.edits().replace(limit.span(), "LIMIT 0").toString())
        .orElse(text + " LIMIT 0");
  }

  /**
   * Returns for each branch that {@code wanted} takes a query that gives its rows and writes
   * nothing.
   */
  public List<String> asQueries(Predicate<Branch> wanted) {
    if (isQuery() || !isInsert()) {
      return is(HiveParser.TOK_QUERY, HiveParser.TOK_CREATETABLE) && !blocks.isEmpty()
          ? List.of(blocks.get(0).query.text())
          : List.of();
    }
    return branches().stream()
        .filter(wanted)
        .map(
            kept -> {
              Edits edits = new Edits(text);
              branches()
                  .forEach(
                      branch ->
                          edits.replace(
                              (branch.equals(kept) ? branch.destination() : branch.insert).span(),
                              ""));
              return edits.toString().strip();
            })
        .toList();
  }
}

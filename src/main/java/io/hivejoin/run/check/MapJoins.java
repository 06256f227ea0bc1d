package io.hivejoin.run.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.run.input.KnownTables;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Block;
import io.hivejoin.script.query.Join;
import io.hivejoin.script.query.NamedColumns;
import io.hivejoin.script.query.Relation;
import io.hivejoin.script.query.Source;
import io.hivejoin.script.query.TableName;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.JoinChain;
import io.hivejoin.verify.MapJoinSizing;
import io.hivejoin.verify.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Has Hive hold in memory the tables that a statement's hints name, and no table that does not fit.
 */
public final class MapJoins {
  // Hive's estimate of a table that it has no figures for may be this many steps too large.
  private static final int MOST_STEPS = 3;
  private static final int STEP = 8;
  private static final String PARTITIONED = "hive.optimize.dynamic.partition.hashjoin";

  private final HiveSession session;
  private final TableSizes sizes;
  private final @Nullable Long textLimit;
  // By each table's folder, the rows that were set for it here, and not by its user.
  private final Map<String, String> ourRows = new HashMap<>();

  public MapJoins(HiveSession session, TableSizes sizes, @Nullable Long textLimit) {
    this.session = session;
    this.sizes = sizes;
    this.textLimit = textLimit;
  }

  public MapJoinSizing.Budget budget() {
    return new MapJoinSizing.Budget(
        NumberUtils.toLong(session.setting(MapJoinSizing.THRESHOLD)), textLimit);
  }

  /** Sets the statistics of a statement's temporary tables and, until closed, the threshold. */
  public Sizing size(Ready ready) {
    return new Sizing(ready);
  }

  /** The sizes of one statement's tables. */
  public final class Sizing implements AutoCloseable {
    private final MapJoinSizing.Budget budget = budget();
    private final Map<TableName, TableInfo> tables;
    private final Map<String, List<TableName>> hinted = new LinkedHashMap<>();
    private final Set<Relation> hintedRelations = new HashSet<>();
    private final Set<TableName> wanted;
    private final Map<TableName, MapJoinSizing.Size> measured = new HashMap<>();
    private final Map<TableName, MapJoinSizing.Size> guessed = new HashMap<>();
    private final boolean narrows;
    private final NamedColumns named;
    private final KnownTables known;
    private final Statistics statistics;
    private final Map<String, String> earlier = new HashMap<>();
    private MapJoinSizing choice;
    private Set<String> inMemory = Set.of();
    private long threshold = budget.memory();

    private Sizing(Ready ready) {
      known = ready.tables();
      statistics = new Statistics(session, sizes.isLocal(), ready.parsed().changes(), ourRows);
      tables = known.stored(ready.parsed().reads());
      // A view names columns of its own, and the user's limit is one of text.
      narrows = tables.keySet().containsAll(ready.parsed().reads()) && textLimit == null;
      named = new NamedColumns(ready.parsed());
      ready.parsed().blocks().stream()
          .filter(block -> !block.joins().isEmpty())
          .forEach(this::addHints);
      wanted = hinted.values().stream().flatMap(List::stream).collect(Collectors.toSet());
      tables.forEach(
          (table, info) ->
              sizes
                  .measure(info, wanted.contains(table), budget.mostBytes())
                  .ifPresentOrElse(
                      size -> measured.put(table, size),
                      () -> guessed.put(table, sizes.guess(info))));
      choose(named::mayRead);
      hashesFullJoins(ready);
    }

    /** Takes the names of the columns that joins may have to hold. */
    private void choose(Predicate<String> held) {
      Map<TableName, MapJoinSizing.Size> all = new LinkedHashMap<>();
      tables.forEach(
          (table, info) ->
              all.put(
                  table,
                  Optional.ofNullable(measured.get(table))
                      .map(size -> narrows ? TableSizes.ofColumns(size, info, held) : size)
                      .orElseGet(() -> requireNonNull(guessed.get(table)))));
      choice = new MapJoinSizing(all, wanted, budget);
      boolean allSet = true;
      for (TableName table : tables.keySet()) {
        allSet &= setStatistics(table);
      }
      boolean anyHeld = hinted.values().stream().anyMatch(choice::admits);
      setThreshold(
          allSet || !anyHeld ? choice.threshold() : Math.max(choice.threshold(), budget.memory()));
    }

    /** Runs an audit, whose joins hold fewer columns than the statement's. */
    void holdingOnly(Predicate<String> columns, Runnable audit) {
      choose(columns);
      try {
        audit.run();
      } finally {
        choose(named::mayRead);
      }
    }

    /** Hive sorts both sides of a full join, unless its reducers may each hold a share of one. */
    private void hashesFullJoins(Ready ready) {
      // The audit states a right join as a full one.
      if (sizes.isLocal()
          && choice.admitsAllButTheLargest()
          && ready.parsed().blocks().stream()
              .flatMap(block -> block.joins().stream())
              .anyMatch(join -> join.kind().keepsUnmatchedRight())) {
        earlier.put(PARTITIONED, session.setting(PARTITIONED));
        session.execute("SET " + PARTITIONED + "=true");
      }
    }

    private void addHints(Block block) {
      for (String name :
          block.branches().stream().flatMap(branch -> branch.hinted().stream()).toList()) {
        Optional<Relation> relation =
            Stream.concat(
                    block.relations().stream().filter(found -> found.alias().equals(name)),
                    block.relations().stream().filter(found -> found.answersTo(name)))
                .findFirst();
        relation.ifPresent(hintedRelations::add);
        List<TableName> read =
            relation.map(found -> storedBelow(found.tablesBelow())).orElse(List.of());
        hinted.put(
            read.isEmpty()
                ? name
                : read.stream()
                    .map(table -> sizes.nameOf(table, requireNonNull(tables.get(table))))
                    .collect(joining(" and ")),
            read);
      }
    }

    private List<TableName> storedBelow(List<TableName> read) {
      return List.copyOf(known.stored(read).keySet());
    }

    private boolean setStatistics(TableName table) {
      TableInfo info = requireNonNull(tables.get(table));
      boolean sized =
          measured.containsKey(table) || (!wanted.isEmpty() && choice.sizeOf(table).bytes() > 0);
      return !info.isPartitioned()
          && !(hinted.isEmpty() && statistics.areGivenByUser(table, info))
          && statistics.set(table, info, sized ? choice.statisticsOf(table) : Statistics.UNKNOWN);
    }

    private void setThreshold(long bytes) {
      if (bytes != threshold) {
        session.execute("SET " + MapJoinSizing.THRESHOLD + "=" + bytes);
        threshold = bytes;
      }
    }

    /** Returns the bytes of all that the statement reads. */
    long bytes() {
      return tables.keySet().stream().mapToLong(table -> choice.sizeOf(table).bytes()).sum();
    }

    /** Returns the rows of a source that is one whole stored table, or else zero. */
    long rowsOf(Source source) {
      return source
          .relation()
          .table()
          .filter(table -> source.relations().size() == 1 && tables.containsKey(table))
          .filter(table -> !requireNonNull(tables.get(table)).isPartitioned())
          .map(table -> choice.sizeOf(table).rows())
          .orElse(0L);
    }

    /**
     * Returns whether it costs nothing to make a chain's joins outer ones, which hold no left side.
     */
    boolean streamsTheFirst(JoinChain chain) {
      Source first = chain.block().sources().get(0);
      boolean firstFits = budget.admits(sizeOf(first), 0);
      return !hintedRelations.contains(first.relation())
          && chain.links().stream()
              .map(JoinChain.Link::join)
              .allMatch(
                  join ->
                      join.kind().keepsUnmatchedLeft()
                          || !firstFits
                          || (join.kind() != Join.Kind.RIGHT
                              && (hintedRelations.contains(join.right().relation())
                                  || sizeOf(join.right()).memory() <= sizeOf(first).memory())));
    }

    private MapJoinSizing.Size sizeOf(Source source) {
      List<MapJoinSizing.Size> parts =
          storedBelow(source.tablesBelow()).stream().map(choice::sizeOf).toList();
      return new MapJoinSizing.Size(
          parts.stream().mapToLong(MapJoinSizing.Size::bytes).sum(),
          parts.stream().mapToLong(MapJoinSizing.Size::rows).sum());
    }

    /**
     * Reads the plan of the statement that is about to run. If a hinted table that fits is not
     * held, the threshold is raised, as long as that brings in no table which does not fit.
     */
    public void honourHints(HqlStatement statement) {
      if (hinted.isEmpty()) {
        return;
      }
      inMemory = Plan.of(statement, session).tablesInMemory();
      long before = threshold;
      Set<String> admitted =
          namesOf(hinted.values().stream().filter(choice::admits).flatMap(List::stream));
      Set<String> fitting =
          namesOf(tables.keySet().stream().filter(table -> choice.admits(List.of(table))));
      for (int step = 0; step < MOST_STEPS && !inMemory.containsAll(admitted); step++) {
        setThreshold(threshold * STEP);
        Set<String> then = Plan.of(statement, session).tablesInMemory();
        if (then.containsAll(admitted) && Sets.union(fitting, inMemory).containsAll(then)) {
          inMemory = then;
          return;
        }
      }
      setThreshold(before);
    }

    private static Set<String> namesOf(Stream<TableName> tables) {
      return tables.map(TableName::name).collect(Collectors.toSet());
    }

    /** Says what became of each hint in the plan that was read last. */
    public List<Account.Hint> hints() {
      return hinted.entrySet().stream()
          .map(
              hint -> {
                List<TableName> read = hint.getValue();
                String reason = "";
                if (read.isEmpty()) {
                  reason = "it names no table of its own query block";
                } else if (!inMemory.containsAll(namesOf(read.stream()))) {
                  reason =
                      !choice.admits(read)
                          ? budget.refusal()
                          : "Hive's plan does not hold it: it may be the kept side of an outer join, or map joins may be off";
                }
                return new Account.Hint(hint.getKey(), reason.isEmpty(), reason);
              })
          .toList();
    }

    @Override
    public void close() {
      statistics.close();
      if (threshold != budget.memory()) {
        earlier.put(MapJoinSizing.THRESHOLD, String.valueOf(budget.memory()));
      }
      session.restore(earlier);
    }
  }
}

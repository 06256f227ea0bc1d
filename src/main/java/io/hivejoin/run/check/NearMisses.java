package io.hivejoin.run.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.run.input.Input;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Expression;
import io.hivejoin.text.LooseKeys;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Audit;
import io.hivejoin.verify.JoinChain;
import io.hivejoin.verify.Ledger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Asks Hive for the keys of a lookup that the heaviest unmatched keys nearly match. */
public final class NearMisses {
  /** The table of an input, and the expressions of its keys, as a job's header declares them. */
  public record Lookup(Input input, List<String> keys) {}

  private static final int TRIED_KEYS = 500;
  private static final int SHOWN = 10;
  // Up to here, reading a lookup in the server is quicker than starting a DAG.
  private static final long SMALL_LOOKUP = 4 << 20;

  private final HiveSession session;
  private final Workspace workspace;
  private final Map<String, Lookup> declared;
  private final ToLongFunction<TableInfo> bytes;

  /** Takes lookups by the names of their joins. Reading those spares any grouping in between. */
  public NearMisses(
      HiveSession session,
      Workspace workspace,
      Map<String, Lookup> declared,
      ToLongFunction<TableInfo> bytes) {
    this.session = session;
    this.workspace = workspace;
    this.declared = declared;
    this.bytes = bytes;
  }

  /** Returns those of a join that a job's header declares. */
  public List<Account.NearMiss> of(String join, Ledger ledger, String step) {
    Lookup lookup = declared.get(join);
    return lookup == null
        ? List.of()
        : find(
            ledger,
            step,
            "SELECT hj_key FROM (SELECT "
                + Hql.joined(lookup.keys())
                + " AS hj_key FROM "
                + Hql.name(lookup.input().table())
                + ") hj_keys",
            lookup.input().length());
  }

  List<Account.NearMiss> of(
      String join, JoinChain.Link link, String rightKeys, Audit audit, Ready ready) {
    if (declared.containsKey(join)) {
      return of(join, audit.ledger(), audit.stepOf(link));
    }
    // Numbers and dates have one spelling.
    if (link.keys().stream().allMatch(key -> isTyped(key.left()) || isTyped(key.right()))) {
      return List.of();
    }
    return find(
        audit.ledger(),
        audit.stepOf(link),
        rightKeys,
        ready.tables().stored(link.join().right().tablesBelow()).values().stream()
            .mapToLong(bytes)
            .sum());
  }

  private static boolean isTyped(Expression key) {
    return key.column().stream()
        .flatMap(reference -> reference.column().copied().stream())
        .anyMatch(origin -> !origin.isText());
  }

  private List<Account.NearMiss> find(
      Ledger ledger, String step, String lookupKeys, long lookupBytes) {
    List<String> unmatched =
        ledger.keys(step, TRIED_KEYS, Ledger.Outcome.UNMATCHED, Ledger.Outcome.KEPT).stream()
            .map(Account.Key::key)
            .filter(Objects::nonNull)
            .toList();
    if (unmatched.isEmpty()) {
      return List.of();
    }
    String wanted =
        unmatched.stream()
            .map(LooseKeys::loosen)
            .distinct()
            .map(Hql::literal)
            .collect(joining(", "));
    HqlStatement query =
        HqlStatement.of(lookupKeys + " WHERE hj_loose(hj_key) IN (" + wanted + ") LIMIT 1000");
    Map<String, String> settings = workspace.fetching(lookupBytes <= SMALL_LOOKUP);
    Map<String, List<String>> similar =
        session.under(settings, () -> session.column(query)).stream()
            .distinct()
            .sorted()
            .collect(Collectors.groupingBy(LooseKeys::loosen));
    // A key that the lookup has was kept from its rows by the rest of the condition.
    return unmatched.stream()
        .filter(key -> !similar.getOrDefault(LooseKeys.loosen(key), List.of(key)).contains(key))
        .map(
            key -> {
              String other = requireNonNull(similar.get(LooseKeys.loosen(key))).get(0);
              return new Account.NearMiss(key, other, LooseKeys.difference(key, other));
            })
        .limit(SHOWN)
        .toList();
  }
}

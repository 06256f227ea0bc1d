package io.hivejoin.run.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.run.Program;
import io.hivejoin.run.input.Input;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.JobHeader;
import io.hivejoin.text.LooseKeys;
import io.hivejoin.verify.Account;
import io.hivejoin.verify.Ledger;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Asks Hive for the keys of a lookup that the heaviest unmatched keys nearly match. */
public final class NearMisses {
  private static final int TRIED_KEYS = 500;
  private static final int SHOWN = 10;
  // Up to here, reading a lookup in the server is quicker than starting a DAG.
  private static final long SMALL_LOOKUP = 4 << 20;

  private final Program program;
  private final HiveSession session;
  private final Ledger ledger;

  public NearMisses(Program program, HiveSession session, Ledger ledger) {
    this.program = program;
    this.session = session;
    this.ledger = ledger;
  }

  public List<Account.NearMiss> of(Account.Step step) {
    List<String> unmatched =
        ledger.keys(step.name(), TRIED_KEYS, Ledger.Outcome.UNMATCHED, Ledger.Outcome.KEPT).stream()
            .map(Account.Key::key)
            .filter(Objects::nonNull)
            .toList();
    Optional<JobHeader.Step> join =
        program.steps().stream()
            .filter(declared -> declared.isJoin() && declared.name().equals(step.name()))
            .findFirst();
    if (unmatched.isEmpty() || join.isEmpty()) {
      return List.of();
    }
    Map<String, List<String>> lookupKeys =
        similarKeys(join.get(), unmatched).stream()
            .distinct()
            .sorted()
            .collect(Collectors.groupingBy(LooseKeys::loosen));
    return unmatched.stream()
        .flatMap(
            key ->
                lookupKeys.getOrDefault(LooseKeys.loosen(key), List.of()).stream()
                    .filter(other -> !other.equals(key))
                    .limit(1)
                    .map(
                        other ->
                            new Account.NearMiss(key, other, LooseKeys.difference(key, other))))
        .limit(SHOWN)
        .toList();
  }

  private List<String> similarKeys(JobHeader.Step join, List<String> unmatched) {
    Input lookup = program.input(join.lookup());
    String key =
        Hql.joined(
            requireNonNull(program.lookupKeys().get(join.name())).stream()
                .map(position -> "hj_field(record, layout, " + position + ")")
                .toList());
    boolean small =
        lookup.parts().stream().mapToLong(part -> part.file().length()).sum() <= SMALL_LOOKUP;
    session.execute("SET hive.fetch.task.conversion=" + (small ? "more" : "none"));
    List<String> found =
        session.column(
            HqlStatement.of(
                "SELECT "
                    + key
                    + " FROM "
                    + lookup.table()
                    + " WHERE hj_loose("
                    + key
                    + ") IN ("
                    + unmatched.stream()
                        .map(LooseKeys::loosen)
                        .distinct()
                        .map(Hql::literal)
                        .collect(joining(", "))
                    + ") LIMIT 1000"));
    session.execute("SET hive.fetch.task.conversion=none");
    return found;
  }
}

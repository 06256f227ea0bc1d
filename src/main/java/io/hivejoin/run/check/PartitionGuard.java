package io.hivejoin.run.check;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Edits;
import io.hivejoin.script.query.Relation;
import io.hivejoin.script.query.TableName;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.hive.common.FileUtils;

/** Keeps an audit to the partitions that its statement reads, which Hive may infer in many ways. */
final class PartitionGuard {
  private final Ready ready;
  private final HiveSession session;

  PartitionGuard(Ready ready, HiveSession session) {
    this.ready = ready;
    this.session = session;
  }

  static boolean isNeeded(Ready ready) {
    return ready.tables().stored(ready.parsed().reads()).values().stream()
        .anyMatch(TableInfo::isPartitioned);
  }

  /**
   * Returns the changes that an audit needs; nothing if the further partitions lie behind a view.
   */
  Optional<Edits> narrowing(AuditRun audit) {
    Edits edits = new Edits(ready.parsed().text());
    if (!isNeeded(ready)) {
      return Optional.of(edits);
    }
    Set<String> allowed = partitionsOf(ready.parsed().text());
    if (allowed.containsAll(partitionsOf(audit.text(edits, Optional.empty())))) {
      return Optional.of(edits);
    }
    for (Relation relation : ready.parsed().tableReferences()) {
      TableName table = relation.table().orElseThrow();
      ready
          .tables()
          .info(table)
          .filter(info -> info.isPartitioned() && !info.isView())
          .ifPresent(
              info ->
                  relation.narrow(
                      edits, conditionFor(info.database() + "@" + table.name() + "@", allowed)));
    }
    return Optional.of(edits)
        .filter(
            narrowed -> allowed.containsAll(partitionsOf(audit.text(narrowed, Optional.empty()))));
  }

  /** Returns names such as {@code default@sales@year=2024/month=3}. */
  private Set<String> partitionsOf(String statement) {
    String json =
        String.join("\n", session.column(HqlStatement.of("EXPLAIN DEPENDENCY " + statement)));
    return Set.copyOf(
        Uncheck.get(() -> new ObjectMapper().readTree(json)).findValuesAsText("partitionName"));
  }

  private String conditionFor(String table, Set<String> partitions) {
    String nullValue = session.setting("hive.exec.default.partition.name");
    return partitions.stream()
        .filter(partition -> partition.startsWith(table))
        .sorted()
        .map(
            partition ->
                Splitter.on('/')
                    .withKeyValueSeparator('=')
                    .split(partition.substring(table.length()))
                    .entrySet()
                    .stream()
                    .map(
                        part ->
                            TableName.quoted(FileUtils.unescapePathName(part.getKey()))
                                + (part.getValue().equals(nullValue)
                                    ? " IS NULL"
                                    : " = "
                                        + Hql.literal(FileUtils.unescapePathName(part.getValue()))))
                    .collect(joining(" AND ")))
        .reduce((one, other) -> one + " OR " + other)
        .orElse("FALSE");
  }
}

package io.hivejoin.run.output;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.embedded.TableSwap;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Publishes one partition of a table that exists, in that table's own format. */
record DraftPartition(DraftTable draft, KeptName target, String clause, HiveSession session) {
  private static final String SERDE = "SerDe Library";

  void publish(
      String source,
      List<DraftTable.Column> columns,
      TableInfo table,
      Optional<TableInfo> replaced,
      Optional<DraftTable.OrcSource> files) {
    if (Boolean.parseBoolean(table.properties().get("transactional"))) {
      // That is one transaction already.
      session.execute(DraftTable.insertion(target, clause, source, columns));
      return;
    }
    requireNoSkippedLines(table);
    boolean swaps = draft.canSwap();
    draft.createLikeTarget(orcProperties(table));
    String folder = TableInfo.of(draft.name.quoted(), session).orElseThrow().location();
    if (swaps || replaced.isPresent()) {
      alter(draft.name, " ADD" + clause + " LOCATION " + Hql.literal(folder));
    }
    draft.fill(
        source, columns, clause, files.filter(unused -> isOrc(table) && !arrangesItsFiles(table)));
    if (!isOrc(table)) {
      requireSameRows(source, columns);
    }
    if (swaps) {
      draft.swap(replaced.isPresent() ? TableSwap.REPLACES_PARTITION : TableSwap.BECOMES_PARTITION);
    } else if (replaced.isEmpty()) {
      alter(target, " EXCHANGE" + clause + " WITH TABLE " + draft.name.quoted());
    } else {
      requireSameFormat(table, replaced.get());
      draft.disownFolder();
      alter(target, clause + " SET LOCATION " + Hql.literal(folder));
      // A folder that the partition was given elsewhere may be shared.
      if (Locations.isBelow(new Path(replaced.get().location()), new Path(table.location()))
          || draft.isFolderOfADraft(replaced.get().location())) {
        draft.adoptReplaced(replaced.get().location());
      }
    }
  }

  private static boolean isOrc(TableInfo table) {
    return table.details().getOrDefault(SERDE, "").endsWith(".OrcSerde");
  }

  /** Only Hive's own writer honours buckets, and properties such as a compression. */
  private static boolean arrangesItsFiles(TableInfo table) {
    return NumberUtils.toInt(table.details().get("Num Buckets")) > 0
        || table.details().containsKey("Skewed Columns")
        || !orcProperties(table).isEmpty();
  }

  private static Map<String, String> orcProperties(TableInfo table) {
    return Maps.filterKeys(table.properties(), name -> name.startsWith("orc."));
  }

  private void alter(KeptName table, String change) {
    session.execute("ALTER TABLE " + table.quoted() + change);
  }

  private void requireNoSkippedLines(TableInfo table) {
    for (String property : List.of("skip.header.line.count", "skip.footer.line.count")) {
      if (NumberUtils.toInt(table.properties().get(property)) > 0) {
        throw refusal("has " + property + ", and would hide rows of the new partition");
      }
    }
  }

  /** A text table splits a value at its delimiter or a line break. */
  private void requireSameRows(String source, List<DraftTable.Column> columns) {
    if (!digest(source, columns.stream().map(DraftTable.Column::source))
        .equals(digest(draft.name.quoted(), columns.stream().map(c -> Hql.name(c.name()))))) {
      throw refusal(
          "has a format that would change some values, such as those with its delimiter or a line break");
    }
  }

  private List<List<@Nullable String>> digest(String table, Stream<String> columns) {
    String values =
        columns.map(column -> column + ", " + column + " IS NULL").collect(joining(", "));
    return session.query(
        HqlStatement.of("SELECT COUNT(*), SUM(MURMUR_HASH(" + values + ")) FROM " + table));
  }

  /** SET LOCATION keeps the partition's format and columns. */
  private void requireSameFormat(TableInfo table, TableInfo partition) {
    if (!table.columns().equals(partition.columns())
        || !Stream.of(SERDE, "InputFormat", "Num Buckets")
            .allMatch(
                key -> Objects.equals(table.details().get(key), partition.details().get(key)))) {
      throw refusal("has changed its columns or format since this partition was written");
    }
  }

  private WrongCallException refusal(String reason) {
    return new WrongCallException(
        "--into: " + target + " " + reason + "; name a new table, which is stored as ORC");
  }
}

package io.hivejoin.run.check;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Hql;
import io.hivejoin.script.query.Edits;
import io.hivejoin.verify.Audit;
import io.hivejoin.verify.AuditQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * An audit query with the temporary tables that it fills. They cannot be folders: Hive gives all
 * folders of a multi-insert one format.
 */
final class AuditRun implements AutoCloseable {
  final AuditQuery query;
  private final HiveSession session;
  private final Workspace workspace;
  private final List<String> tables = new ArrayList<>();
  private final List<Path> folders = new ArrayList<>();

  AuditRun(AuditQuery query, HiveSession session, Workspace workspace) {
    this.query = query;
    this.session = session;
    this.workspace = workspace;
    for (String definition : query.tableDefinitions()) {
      Path folder = workspace.newFolder("account");
      String table = workspace.newTable("account");
      session.execute(
          "CREATE TEMPORARY EXTERNAL TABLE "
              + table
              + " "
              + definition
              + " LOCATION "
              + Hql.literal(folder.toString()));
      tables.add(table);
      folders.add(folder);
    }
  }

  Audit read() {
    try (Stream<List<@Nullable String>> totals =
        RowFiles.unnamed(Iterables.getLast(folders), workspace.conf).stream()) {
      return query.read(
          RowFiles.ledgerIn(folders.subList(0, folders.size() - 1), workspace.conf),
          totals.findFirst().orElse(List.of()));
    }
  }

  /**
   * Takes changes to the statement that the query is to have too, and where the block's own rows
   * go.
   */
  String text(Edits edits, Optional<String> rows) {
    return query.text(tables, edits, rows);
  }

  /** A connection may last for many statements. */
  @Override
  public void close() {
    session.cleanUp(tables.stream().map(table -> "DROP TABLE " + table).toList());
    for (Path folder : folders) {
      Uncheck.run(() -> workspace.files(folder).delete(folder, true));
    }
  }
}

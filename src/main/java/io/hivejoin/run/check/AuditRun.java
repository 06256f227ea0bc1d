package io.hivejoin.run.check;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.Edits;
import io.hivejoin.verify.Audit;
import io.hivejoin.verify.AuditQuery;
import io.hivejoin.verify.Ledger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An audit query with the temporary tables that it fills. They are small and are read through JDBC,
 * so a caller needs no access to the server's files.
 */
final class AuditRun implements AutoCloseable {
  final AuditQuery query;
  private final HiveSession session;
  private final Workspace workspace;
  private final List<String> tables = new ArrayList<>();

  AuditRun(AuditQuery query, HiveSession session, Workspace workspace) {
    this.query = query;
    this.session = session;
    this.workspace = workspace;
    for (String definition : query.tableDefinitions()) {
      String table = workspace.newTable("account");
      session.execute("CREATE TEMPORARY TABLE " + table + " " + definition);
      tables.add(table);
    }
  }

  /**
   * Takes changes to the statement that the query is to have too, and where the block's own rows
   * go.
   */
  String text(Edits edits, Optional<String> rows) {
    return query.text(tables, edits, rows);
  }

  Audit read() {
    List<List<List<@Nullable String>>> rows =
        session.under(
            workspace.fetching(true),
            () ->
                tables.stream()
                    .map(table -> session.query(HqlStatement.of("SELECT * FROM " + table)))
                    .toList());
    Ledger ledger = new Ledger();
    rows.subList(0, rows.size() - 1).forEach(account -> account.forEach(ledger::add));
    return query.read(ledger, Iterables.getLast(rows).stream().findFirst().orElse(List.of()));
  }

  /** A connection may last for many statements. */
  @Override
  public void close() {
    session.cleanUp(tables.stream().map(table -> "DROP TABLE " + table).toList());
  }
}

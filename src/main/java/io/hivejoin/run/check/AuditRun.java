package io.hivejoin.run.check;

import io.hivejoin.engine.Workspace;
import io.hivejoin.run.output.Results;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.verify.Audit;
import io.hivejoin.verify.AuditQuery;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** An audit query with the scratch folders that it writes. */
final class AuditRun {
  final AuditQuery query;
  private final Workspace workspace;
  private final List<Path> accounts = new ArrayList<>();
  private final Path totals;

  AuditRun(AuditQuery query, Workspace workspace) {
    this.query = query;
    this.workspace = workspace;
    for (int branch = 0; branch < query.accountBranches(); branch++) {
      accounts.add(workspace.newFolder("account"));
    }
    totals = workspace.newFolder("totals");
  }

  String text(Optional<String> rows) {
    return query.text(
        accounts.stream().map(Results::accountIn).toList(), Results.rowsIn(totals, false), rows);
  }

  Audit read() {
    try (Stream<List<@Nullable String>> rows = RowFiles.unnamed(totals, workspace.conf).stream()) {
      return query.read(
          RowFiles.ledgerIn(accounts, workspace.conf),
          rows.findFirst().orElse(Collections.nCopies(query.totalColumns(), null)));
    }
  }
}

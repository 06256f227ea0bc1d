package io.hivejoin.run;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.hive.AccountOutputFormat;
import io.hivejoin.hive.RowInputFormat;
import io.hivejoin.run.output.RowFiles;
import io.hivejoin.script.Hql;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.script.query.TableName;
import io.hivejoin.verify.Ledger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.Path;

/**
 * The temporary tables of rows and of account rows that a job makes. Their files lie in the
 * workspace, where the runner can read them even once they are dropped.
 */
final class OwnTables {
  private final HiveSession session;
  private final Workspace workspace;
  private final Map<TableName, Path> rowFolders = new LinkedHashMap<>();
  private final List<Path> accountFolders = new ArrayList<>();

  OwnTables(HiveSession session, Workspace workspace) {
    this.session = session;
    this.workspace = workspace;
  }

  static boolean isOne(TableDefinition table) {
    return table.isTemporary()
        && table.location().isEmpty()
        && table.inputFormat().equals(RowInputFormat.class.getName());
  }

  static boolean isAccount(TableDefinition table) {
    return isOne(table) && table.outputFormat().equals(AccountOutputFormat.class.getName());
  }

  /** Returns the statement that makes such a table in the workspace. */
  String place(TableDefinition table) {
    Path folder = workspace.newFolder(table.name().name());
    if (isAccount(table)) {
      accountFolders.add(folder);
    } else {
      rowFolders.put(table.name(), folder);
    }
    return table.with(Optional.of(Hql.literal(folder.toString())), List.of());
  }

  /** Makes such a table over rows that are written. */
  void add(TableName table, RowFiles rows) {
    Workspace.createOver(
        session,
        table.hql(),
        Streams.zip(
                rows.columns().stream(),
                rows.types.stream(),
                (name, type) -> Hql.name(name) + " " + type)
            .toList(),
        rows.folder);
    rowFolders.put(table, rows.folder);
  }

  Optional<RowFiles> rowsOf(TableName table) {
    return Optional.ofNullable(rowFolders.get(table))
        .flatMap(
            folder ->
                TableInfo.of(table.hql(), session)
                    .map(
                        info ->
                            new RowFiles(
                                List.copyOf(info.columns().keySet()),
                                List.copyOf(info.columns().values()),
                                folder,
                                workspace.conf)));
  }

  /** Drops a table of rows that is no longer needed, with its files. */
  void discard(TableName table) {
    Path folder = requireNonNull(rowFolders.remove(table));
    session.ownership().drop(table);
    Uncheck.run(() -> workspace.files(folder).delete(folder, true));
  }

  boolean hasLedger() {
    return !accountFolders.isEmpty();
  }

  Ledger ledger() {
    return RowFiles.ledgerIn(accountFolders, workspace.conf);
  }

  /** Returns the rows that the script's account is about: those of its first table of rows. */
  RowFiles accountedRows(RowFiles result) {
    Path first = Iterables.getFirst(rowFolders.values(), result.folder);
    return result.folder.equals(first) ? result : result.in(first);
  }
}

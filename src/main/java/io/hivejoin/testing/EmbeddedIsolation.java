package io.hivejoin.testing;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Workspace;
import io.hivejoin.script.query.TableName;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** On embedded Hive tests take turns, so all that is new at a test's end is that test's. */
final class EmbeddedIsolation extends Isolation {
  private final Inventory before;
  private final Set<Path> foldersBefore;

  EmbeddedIsolation(HiveSession session, Workspace workspace) {
    super(session, workspace);
    before = Inventory.of(session, visited());
    foldersBefore = Set.copyOf(folders().toList());
  }

  @Override
  boolean madeTable(TableName table) {
    return !before.tables().contains(table);
  }

  @Override
  Predicate<String> visited() {
    return database -> true;
  }

  @Override
  Inventory leftovers() {
    return Inventory.of(session, visited()).without(before);
  }

  /** The files of a dropped external table would be the rows of the next table of its name. */
  @Override
  List<Path> madeFolders() {
    return folders().filter(folder -> !foldersBefore.contains(folder)).toList();
  }

  private Stream<Path> folders() {
    return warehouses.stream()
        .flatMap(this::entriesOf)
        .flatMap(
            entry ->
                entry.getName().endsWith(".db")
                    ? Stream.concat(entriesOf(entry), Stream.of(entry))
                    : Stream.of(entry));
  }

  private Stream<Path> entriesOf(Path folder) {
    return Uncheck.get(
        () -> {
          FileSystem files = workspace.files(folder);
          return files.exists(folder)
              ? Stream.of(files.listStatus(folder)).map(FileStatus::getPath)
              : Stream.empty();
        });
  }
}

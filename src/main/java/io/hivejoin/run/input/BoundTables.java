package io.hivejoin.run.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.TableInfo;
import io.hivejoin.engine.Workspace;
import io.hivejoin.hive.scan.Receipts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The tables that stand over a manifest in scratch, and not over a user's files. A table is known
 * by that folder, so a USE or a new name changes nothing.
 */
public final class BoundTables {
  private static final class Binding {
    final Path folder;
    final String path;
    // Finds the files when they are read, as an earlier statement may write them.
    final Supplier<Input> files;
    @Nullable Input staged;
    boolean mayBeStale;
    boolean unsettled;

    Binding(Path folder, String path, Supplier<Input> files) {
      this.folder = folder;
      this.path = path;
      this.files = files;
    }
  }

  private final HiveSession session;
  private final Workspace workspace;
  private final boolean keepsAllBadRecords;
  private final List<Binding> bindings = new ArrayList<>();
  private final Map<Input, Receipts> receipts = new LinkedHashMap<>();

  public BoundTables(HiveSession session, Workspace workspace, boolean keepsAllBadRecords) {
    this.session = session;
    this.workspace = workspace;
    this.keepsAllBadRecords = keepsAllBadRecords;
    // The counts of a scan that cut a record in two are wrong.
    session.beforeUnsplit(
        () -> bindings.stream().filter(binding -> binding.unsettled).forEach(this::forgetReceipts));
  }

  /**
   * Returns the folder for a table over an input. It is accounted even if no statement reads it.
   */
  public Path bind(Input input) {
    Path folder = bind(input.table(), input.path(), () -> input);
    read(Iterables.getLast(bindings));
    return folder;
  }

  /** Returns the folder for a table over the files at a path, which need not be there yet. */
  public Path bind(String table, String path, Supplier<Input> files) {
    bindings.add(new Binding(workspace.newFolder(table), path, files));
    return Iterables.getLast(bindings).folder;
  }

  /** Forgets a table that is dropped, as another reads its files in its place. */
  public void unbind(TableInfo table) {
    bindingOf(table)
        .ifPresent(
            binding -> {
              receipts.remove(binding.staged);
              bindings.remove(binding);
            });
  }

  private Optional<Binding> bindingOf(TableInfo table) {
    return bindings.stream()
        .filter(
            binding ->
                !table.location().isEmpty()
                    && Locations.isAtOrBelow(new Path(table.location()), binding.folder))
        .findFirst();
  }

  /** Returns the path that the user gave a table, if it is bound. */
  public Optional<String> pathOf(TableInfo table) {
    return bindingOf(table).map(binding -> binding.path);
  }

  /** Readies a table that is about to be read, and returns its input if it is bound. */
  public Optional<Input> read(TableInfo table) {
    return bindingOf(table).map(this::read);
  }

  private Input read(Binding binding) {
    Input before = binding.staged;
    Input input = before == null || binding.mayBeStale ? binding.files.get() : before;
    if (before != null && input.hasSameFilesAs(before)) {
      input = before;
    } else {
      forgetReceipts(binding);
      input.stage(workspace, binding.folder, keepsAllBadRecords);
    }
    binding.staged = input;
    binding.mayBeStale = false;
    binding.unsettled = true;
    return input;
  }

  private void forgetReceipts(Binding binding) {
    Path folder = Receipts.folderIn(binding.folder);
    Uncheck.run(
        () -> {
          workspace.files(folder).delete(folder, true);
          workspace.create(folder);
        });
  }

  /**
   * Fails if a file that was read has changed since, which explains a failure better than Hive can.
   */
  public void requireUnchanged() {
    bindings.stream()
        .filter(binding -> binding.unsettled)
        .forEach(binding -> requireNonNull(binding.staged).requireUnchanged(workspace.conf));
  }

  /**
   * Returns what the readers counted of each input read so far, after reading through those that no
   * query did. With {@code mayChange}, a statement is about to write, maybe to these files.
   */
  public Map<Input, Receipts> settle(boolean mayChange) {
    for (Binding binding : bindings) {
      if (binding.unsettled) {
        receipts.put(
            requireNonNull(binding.staged), Input.receipts(binding.folder, session, workspace));
      }
    }
    if (mayChange) {
      requireUnchanged();
      for (Binding binding : bindings) {
        binding.unsettled = false;
        binding.mayBeStale = true;
      }
    }
    return receipts;
  }
}

package io.hivejoin.run.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.hivejoin.engine.Failures;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.hive.scan.TableDeclaration;
import io.hivejoin.run.format.TypedRows;
import io.hivejoin.script.TextTables;
import io.hivejoin.script.query.TableDefinition;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.Finding;
import io.hivejoin.text.layout.LayoutFinder;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;

/** Turns the paths that a user gave into inputs, and remembers every file that a run reads. */
public final class Binder {
  public final Configuration conf;
  final Workspace workspace;
  final TextCopies copies;
  private final HiveTables hiveTables;
  private final Map<String, HiveTables.Snapshot> snapshots = new LinkedHashMap<>();
  private final Map<String, ReadOptions> readingByInput;
  private final ReadOptions reading;
  private final Map<String, List<SourceFile>> listed = new LinkedHashMap<>();

  public Binder(
      Workspace workspace,
      ReadOptions reading,
      Map<String, ReadOptions> readingByInput,
      HiveTables hiveTables) {
    this.hiveTables = hiveTables;
    copies = new TextCopies(workspace);
    this.workspace = workspace;
    this.reading = reading;
    this.readingByInput = readingByInput;
    this.conf = workspace.conf;
  }

  /** Refuses reading options for an input that is none of these. */
  public void requireAmong(List<String> inputs) {
    for (String name : readingByInput.keySet()) {
      if (!inputs.contains(name)) {
        throw new WrongCallException(
            "there is no input '"
                + name
                + "'"
                + (inputs.isEmpty() ? "" : "; the inputs are " + String.join(", ", inputs)));
      }
    }
  }

  /** Returns how an input is to be read. */
  public ReadOptions reading(String input) {
    return readingByInput.getOrDefault(input, ReadOptions.NONE).over(reading);
  }

  /** Binds the files that are at a path now, for a table that a script declares. */
  public Input bindAnew(String name, String path, TableDeclaration declaration) {
    listed.remove(path);
    return bind(name, path, name, declaration.finder(name, reading(name)));
  }

  /**
   * Returns what a script says of a table's files, with the variables in its properties replaced.
   */
  public static TableDeclaration declarationOf(
      TableDefinition table, UnaryOperator<String> replacement) {
    return new TableDeclaration(
        Maps.transformValues(table.properties(), replacement::apply),
        TextTables.hasColumns(table) ? table.columns() : Map.of());
  }

  public Input bind(String name, String path, String table, LayoutFinder finder) {
    List<Input.Part> parts = new ArrayList<>();
    for (SourceFile file : texts(path)) {
      Finding finding = file.examine(finder, conf);

      parts.add(new Input.Part(file, finding, finding.layout()));
    }
    return new Input(name, path, table, parts);
  }

  /** Returns the files of a path, with a copy as text in place of each that is none. */
  public List<SourceFile> texts(String path) {
    return path.startsWith(HiveTables.PREFIX)
        ? List.of(Uncheck.get(() -> copies.copyOf(standIn(path), "Hive table", rowsOfTable(path))))
        : copies.textsOf(list(path));
  }

  /** Returns the rows of those files of a path that have types of their own. */
  Map<SourceFile, TypedRows> typedRows(String path) {
    Map<SourceFile, TypedRows> found = new LinkedHashMap<>();
    if (path.startsWith(HiveTables.PREFIX)) {
      found.put(standIn(path), rowsOfTable(path));
    }
    list(path).forEach(file -> copies.rowsOf(file).ifPresent(rows -> found.put(file, rows)));
    return found;
  }

  private static SourceFile standIn(String table) {
    return new SourceFile(new org.apache.hadoop.fs.Path("/"), table, 0, 0);
  }

  private TypedRows rowsOfTable(String path) {
    return snapshots
        .computeIfAbsent(
            path, typed -> hiveTables.read(typed.substring(HiveTables.PREFIX.length())))
        .rows();
  }

  /**
   * Lists the files of a path; a Hive table has none. A pipe can be read only once, so it is
   * copied.
   */
  public List<SourceFile> list(String path) {
    if (path.startsWith(HiveTables.PREFIX)) {
      return List.of();
    }
    return listed.computeIfAbsent(
        path,
        typed -> {
          try {
            Path local = Locations.local(typed);
            boolean stream =
                local != null
                    && (Files.readAttributes(local, BasicFileAttributes.class).isOther()
                        || local.toString().matches("/dev/(stdin|fd/.*)|/proc/.*"));
            return SourceFile.list(
                Locations.qualified(
                    stream ? copyOf(requireNonNull(local)).toString() : typed, conf),
                typed,
                conf);
          } catch (IOException e) {
            throw new BadInputException(typed + ": " + Failures.reason(e), e);
          } catch (IllegalArgumentException e) {
            throw new BadInputException(typed + ": " + e.getMessage(), e);
          }
        });
  }

  private Path copyOf(Path stream) throws IOException {
    Path copy =
        workspace.local.folder().resolve("stream-" + listed.size() + "-" + stream.getFileName());
    // Unlike a plain stream, a channel gives way to an interrupt.
    try (InputStream in = Channels.newInputStream(FileChannel.open(stream))) {
      try {
        Files.copy(in, copy);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return copy;
  }

  /** Returns the files and folders listed so far, by the names that the user gave them. */
  public Map<String, org.apache.hadoop.fs.Path> placesRead() {
    Map<String, org.apache.hadoop.fs.Path> places =
        new LinkedHashMap<>(
            Maps.toMap(
                listed.keySet(), typed -> Uncheck.get(() -> Locations.qualified(typed, conf))));
    snapshots.forEach(
        (name, table) -> table.location().ifPresent(place -> places.put(name, place)));
    return places;
  }

  /** Returns all files listed so far. */
  public List<SourceFile> filesRead() {
    return listed.values().stream().flatMap(List::stream).toList();
  }
}

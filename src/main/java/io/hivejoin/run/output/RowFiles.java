package io.hivejoin.run.output;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterators;
import com.google.common.collect.Streams;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.engine.InOrder;
import io.hivejoin.engine.Workspace;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.run.format.OrcFiles;
import io.hivejoin.run.format.RowChunk;
import io.hivejoin.run.format.TypedRows;
import io.hivejoin.run.format.WrittenPart;
import io.hivejoin.script.Hql;
import io.hivejoin.text.Layout;
import io.hivejoin.text.RecordStream;
import io.hivejoin.text.Records;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import io.hivejoin.verify.Ledger;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** A table of rows, in a folder of the files that Hive wrote. */
public final class RowFiles {
  /** A table of the session, and its columns, all as HiveQL names them. */
  public record Table(String name, List<String> columns) {}

  /** A temporary table that has the same rows, with the types that text cannot hold. */
  record OrcTable(String name, Map<String, String> columns, Path folder) {}

  private static final int BATCH = 1024;
  private static final int BLOCK = 1 << 16;

  public final List<String> types;
  public final Path folder;
  private final List<String> columns;
  private final Configuration conf;
  private @Nullable OrcTable orc;
  private Supplier<List<RowChunk>> chunks = Suppliers.memoize(this::findChunks);

  public RowFiles(List<String> columns, List<String> types, Path folder, Configuration conf) {
    this.columns = columns;
    this.types = types;
    this.folder = folder;
    this.conf = conf;
  }

  /** Returns rows whose columns are known by their places alone. */
  public static RowFiles unnamed(Path folder, Configuration conf) {
    return new RowFiles(List.of(), List.of(), folder, conf);
  }

  /** Sums the account rows in some folders. */
  public static Ledger ledgerIn(List<Path> folders, Configuration conf) {
    Ledger ledger = new Ledger();
    for (Path folder : folders) {
      try (Stream<List<@Nullable String>> rows = unnamed(folder, conf).stream()) {
        rows.forEach(ledger::add);
      }
    }
    return ledger;
  }

  public List<String> columns() {
    return columns;
  }

  public RowFiles in(Path otherFolder) {
    return new RowFiles(columns, types, otherFolder, conf);
  }

  RowFiles alsoIn(OrcTable table) {
    RowFiles both = in(folder);
    both.orc = table;
    return both;
  }

  boolean isAlsoInOrc() {
    return orc != null;
  }

  List<String> exactTypes() {
    return orc == null ? types : List.copyOf(orc.columns().values());
  }

  /** Returns the rows with their types, for another format. */
  public TypedRows typed() {
    List<TypeInfo> exact =
        exactTypes().stream().map(TypeInfoUtils::getTypeInfoFromTypeString).toList();
    if (orc == null) {
      return new TypedRows(columns, exact, WrittenPart.allOf(chunks(), exact));
    }
    return new TypedRows(
        columns,
        exact,
        unnamed(orc.folder(), conf).files().stream()
            .filter(file -> file.length() > 0)
            .flatMap(file -> Uncheck.get(() -> OrcFiles.read(file.path(), conf)).parts().stream())
            .toList());
  }

  /** Writes the rows as ORC files into a folder, and returns that. */
  Path toOrc(List<String> names, Path orcFolder) {
    Uncheck.run(() -> OrcFiles.writeParts(typed().named(names), orcFolder, conf));
    return orcFolder;
  }

  /** Returns the same files as other columns, all of them text. */
  public RowFiles asText(List<String> names) {
    RowFiles renamed =
        new RowFiles(names, Collections.nCopies(names.size(), "string"), folder, conf);
    renamed.chunks = chunks;
    return renamed;
  }

  public List<SourceFile> files() {
    try {
      return SourceFile.list(folder, "result", conf);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Counts the rows in the files themselves, whatever Hive says that it wrote. */
  public long count() {
    return chunks().stream().mapToLong(RowChunk::rows).sum();
  }

  public List<RowChunk> chunks() {
    return chunks.get();
  }

  private List<RowChunk> findChunks() {
    return files().parallelStream()
        .flatMap(file -> Uncheck.get(() -> RowChunk.allOf(file, conf)).stream())
        .toList();
  }

  /** Returns the rows, with null for NULL. Close the stream. */
  public Stream<List<@Nullable String>> stream() {
    // Unlike flatMap, this stays lazy behind an iterator.
    List<Stream<Records>> opened = new ArrayList<>();
    Iterator<Records> batches =
        Iterators.concat(
            Iterators.transform(
                files().iterator(),
                file -> {
                  opened.forEach(Stream::close);
                  opened.clear();
                  opened.add(batchesOf(file));
                  return opened.get(0).iterator();
                }));
    return Streams.stream(batches)
        .flatMap(records -> IntStream.range(0, records.size()).mapToObj(records::values))
        .onClose(() -> opened.forEach(Stream::close));
  }

  private Stream<Records> batchesOf(SourceFile file) {
    try {
      RecordStream in =
          new RecordStream(file.open(conf), Layout.ofWrittenRows(), 0, Long.MAX_VALUE);
      Records records = new Records();
      return Stream.generate(() -> Uncheck.get(() -> in.read(records, BATCH)))
          .takeWhile(more -> more)
          .map(more -> records)
          .onClose(() -> IOUtils.closeQuietly(in));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void write(List<RowFiles> tables, Separator separator, OutputStream out)
      throws IOException {
    for (int table = 0; table < tables.size(); table++) {
      if (table > 0) {
        out.write('\n');
      }
      tables.get(table).write(separator, out);
    }
    out.flush();
  }

  private void write(Separator separator, OutputStream out) throws IOException {
    RowWriter writer = new RowWriter(separator);
    writer.addRow(columns);
    writer.drainTo(out);
    if (separator.equals(Separator.TAB)) {
      for (SourceFile file : files()) {
        try (InputStream in = file.open(conf)) {
          IOUtils.copy(in, out, BLOCK);
        }
      }
    } else {
      InOrder.map(chunks(), chunk -> rewritten(chunk, separator), rows -> rows.drainTo(out));
    }
  }

  private RowWriter rewritten(RowChunk chunk, Separator separator) throws IOException {
    RowWriter writer = new RowWriter(separator);
    chunk.forEachBatch(
        records -> {
          for (int record = 0; record < records.size(); record++) {
            for (int place = 0; place < columns.size(); place++) {
              writer.add(records, record, place);
            }
            writer.endRow();
          }
        });
    return writer;
  }

  /** Returns a temporary table of these rows. If it has to be made, it gets the given name. */
  public Table asTable(String table, HiveSession session) {
    if (orc != null) {
      return new Table(orc.name(), orc.columns().keySet().stream().map(Hql::name).toList());
    }
    List<String> names =
        IntStream.rangeClosed(1, types.size()).mapToObj(position -> "c" + position).toList();
    Workspace.createOver(
        session,
        table,
        Streams.zip(names.stream(), types.stream(), (name, type) -> name + " " + type).toList(),
        folder);
    return new Table(table, names);
  }
}

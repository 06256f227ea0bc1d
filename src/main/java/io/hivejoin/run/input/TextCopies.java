package io.hivejoin.run.input;

import com.google.common.collect.Streams;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.run.format.OrcFiles;
import io.hivejoin.run.format.ParquetFiles;
import io.hivejoin.run.format.SheetReader;
import io.hivejoin.run.format.TableFormat;
import io.hivejoin.run.format.TypedRows;
import io.hivejoin.text.Decoding;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.layout.Alignment;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;

/**
 * Copies what is not text to text in scratch, under the name of its original. All that reads inputs
 * then reads Parquet, ORC, workbooks and Hive's tables too.
 */
final class TextCopies {
  private final Workspace workspace;
  private final Map<List<Object>, SourceFile> copies = new HashMap<>();

  TextCopies(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Returns the file itself if it is text. */
  SourceFile textOf(SourceFile file) {
    Optional<TableFormat> format = formatOf(file);
    return format.isEmpty()
        ? file
        : copies.computeIfAbsent(
            List.of(file.path(), file.name(), file.length(), file.modified()),
            stamp -> reading(file, () -> copy(file, format.get())));
  }

  /** Returns the rows of a file that has types of its own. */
  Optional<TypedRows> rowsOf(SourceFile file) {
    return formatOf(file)
        .filter(format -> format != TableFormat.XLSX)
        .map(format -> reading(file, () -> rowsOf(file, format)));
  }

  private TypedRows rowsOf(SourceFile file, TableFormat format) throws IOException {
    return format == TableFormat.ORC
        ? OrcFiles.read(file.path(), workspace.conf)
        : ParquetFiles.read(file.path(), workspace.conf);
  }

  private Optional<TableFormat> formatOf(SourceFile file) {
    try {
      return TableFormat.of(file, workspace.conf);
    } catch (IOException e) {
      throw new BadInputException(Decoding.explain(file.name(), e), e);
    }
  }

  /** The libraries meet damage with any exception, and a missing codec with an error. */
  static <T> T reading(SourceFile file, IOSupplier<T> action) {
    try {
      return action.get();
    } catch (HivejoinException known) {
      throw known;
    } catch (IOException | RuntimeException | LinkageError e) {
      throw new BadInputException(file.name() + ": cannot be read: " + e.getMessage(), e);
    }
  }

  private SourceFile copy(SourceFile file, TableFormat format) throws IOException {
    SourceFile copy =
        format == TableFormat.XLSX
            ? copyOfWorkbook(file)
            : copyOf(file, format == TableFormat.ORC ? "ORC" : "Parquet", rowsOf(file, format));
    if (file.hasChanged(workspace.conf)) {
      throw new IOException("it changed during the run; run again once it is complete");
    }
    return copy;
  }

  private SourceFile copyOfWorkbook(SourceFile file) throws IOException {
    Path local = newFile();
    try (InputStream in = file.open(workspace.conf)) {
      Files.copy(in, local, StandardCopyOption.REPLACE_EXISTING);
    }
    return write(file, Map.of(), out -> "sheet '" + Excerpt.of(SheetReader.copy(local, out)) + "'");
  }

  SourceFile copyOf(SourceFile original, String format, TypedRows rows) throws IOException {
    Map<String, String> types =
        Streams.zip(
                Alignment.namesForHive(rows.names()).stream(),
                rows.types().stream().map(type -> type.getTypeName()),
                Map::entry)
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    return write(
        original,
        types,
        out -> {
          rows.writeText(out);
          return format;
        });
  }

  private SourceFile write(
      SourceFile original, Map<String, String> types, IOFunction<OutputStream, String> content)
      throws IOException {
    Path copy = newFile();
    String format;
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(copy), 1 << 16)) {
      format = content.apply(out);
    }
    return original.copiedTo(
        SourceFile.list(new org.apache.hadoop.fs.Path(copy.toUri()), "", workspace.conf).get(0),
        format,
        types);
  }

  Path newFile() {
    return Uncheck.get(() -> Files.createTempFile(workspace.local.folder(), "copy-", ""));
  }
}

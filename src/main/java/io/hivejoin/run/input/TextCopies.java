package io.hivejoin.run.input;

import com.google.common.collect.Streams;
import io.hivejoin.engine.InOrder;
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
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;

/**
 * Copies what is not text to text in scratch, under the name of its original. All that reads inputs
 * then reads Parquet, ORC, workbooks and Hive's tables too.
 */
final class TextCopies {
  private static final int BLOCK = 1 << 16;

  private final Workspace workspace;
  private final Map<List<Object>, SourceFile> copies = new HashMap<>();

  TextCopies(Workspace workspace) {
    this.workspace = workspace;
  }

  /** Returns each file itself if it is text. The parts of all others are copied on all cores. */
  List<SourceFile> textsOf(List<SourceFile> files) {
    try (InOrder<IORunnable> jobs = new InOrder<>(IORunnable::run)) {
      for (SourceFile file : files) {
        Optional<TableFormat> format = formatOf(file);
        if (format.isPresent() && !copies.containsKey(stampOf(file))) {
          copy(file, format.get(), jobs);
        }
      }
      jobs.finish();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files.stream().map(file -> copies.getOrDefault(stampOf(file), file)).toList();
  }

  private static List<Object> stampOf(SourceFile file) {
    return List.of(file.path(), file.name(), file.length(), file.modified());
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

  private void copy(SourceFile file, TableFormat format, InOrder<IORunnable> jobs)
      throws IOException {
    Path copy = newFile();
    String shown;
    Map<String, String> types;
    if (format == TableFormat.XLSX) {
      shown = reading(file, () -> copyWorkbook(file, copy));
      types = Map.of();
    } else {
      TypedRows rows = reading(file, () -> rowsOf(file, format));
      addParts(file, rows, copy, jobs);
      shown = format == TableFormat.ORC ? "ORC" : "Parquet";
      types = typesOf(rows);
    }
    IORunnable finish =
        () -> {
          if (file.hasChanged(workspace.conf)) {
            throw new BadInputException(
                file.name()
                    + ": cannot be read: it changed during the run; run again once it is complete");
          }
          copies.put(stampOf(file), standingFor(file, copy, shown, types));
        };
    jobs.add(() -> finish);
  }

  /** Returns the format, as an account says it. */
  private String copyWorkbook(SourceFile file, Path copy) throws IOException {
    Path local = newFile();
    try (InputStream in = file.open(workspace.conf);
        OutputStream out = appendingTo(copy)) {
      Files.copy(in, local, StandardCopyOption.REPLACE_EXISTING);
      return "sheet '" + Excerpt.of(SheetReader.copy(local, out)) + "'";
    }
  }

  SourceFile copyOf(SourceFile original, String format, TypedRows rows) throws IOException {
    Path copy = newFile();
    try (InOrder<IORunnable> jobs = new InOrder<>(IORunnable::run)) {
      addParts(original, rows, copy, jobs);
      jobs.finish();
    }
    return standingFor(original, copy, format, typesOf(rows));
  }

  /** The first part goes straight into the copy. Each later one waits in a file until its turn. */
  private void addParts(SourceFile original, TypedRows rows, Path copy, InOrder<IORunnable> jobs)
      throws IOException {
    try (OutputStream out = appendingTo(copy)) {
      rows.writeHeader(out);
    }
    for (int number = 0; number < rows.parts().size(); number++) {
      TypedRows.Part part = rows.parts().get(number);
      Path text = number == 0 ? copy : newFile();
      jobs.add(
          () ->
              reading(
                  original,
                  () -> {
                    try (OutputStream out = appendingTo(text)) {
                      part.writeText(rows.types(), out);
                    }
                    return () -> moveToEnd(text, copy);
                  }));
    }
  }

  private static void moveToEnd(Path text, Path copy) throws IOException {
    if (!text.equals(copy)) {
      try (InputStream in = Files.newInputStream(text, StandardOpenOption.DELETE_ON_CLOSE);
          OutputStream out = appendingTo(copy)) {
        IOUtils.copy(in, out, BLOCK);
      }
    }
  }

  private static OutputStream appendingTo(Path file) throws IOException {
    return new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND), BLOCK);
  }

  private static Map<String, String> typesOf(TypedRows rows) {
    return Streams.zip(
            Alignment.namesForHive(rows.names()).stream(),
            rows.types().stream().map(type -> type.getTypeName()),
            Map::entry)
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private SourceFile standingFor(
      SourceFile original, Path copy, String format, Map<String, String> types) throws IOException {
    return original.copiedTo(
        SourceFile.list(new org.apache.hadoop.fs.Path(copy.toUri()), "", workspace.conf).get(0),
        format,
        types);
  }

  private Path newFile() throws IOException {
    return Files.createTempFile(workspace.local.folder(), "copy-", "");
  }
}

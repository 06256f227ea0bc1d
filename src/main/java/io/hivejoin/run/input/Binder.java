package io.hivejoin.run.input;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.hivejoin.engine.Failures;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.CheckFailedException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.SourceFile;
import io.hivejoin.job.RunOptions;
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
import org.apache.hadoop.conf.Configuration;

/** Turns the paths that a user gave into inputs, and remembers every file that a run reads. */
public final class Binder {
  public final Configuration conf;
  private final Workspace workspace;
  private final RunOptions options;
  private final Map<String, List<SourceFile>> listed = new LinkedHashMap<>();

  public Binder(Workspace workspace, RunOptions options) {
    this.workspace = workspace;
    this.options = options;
    this.conf = workspace.conf;
  }

  /** Returns how one of a job's inputs is to be read. */
  public ReadOptions reading(String input, List<String> allInputs) {
    options.readingByInput.keySet().stream()
        .filter(name -> !allInputs.contains(name))
        .findFirst()
        .ifPresent(
            name -> {
              throw new WrongCallException(
                  "there is no input '"
                      + name
                      + "'; the inputs are "
                      + String.join(", ", allInputs));
            });
    return options.readingByInput.getOrDefault(input, ReadOptions.NONE).over(options.reading);
  }

  public Input bind(String name, String path, String table, LayoutFinder finder) {
    List<Input.Part> parts = new ArrayList<>();
    for (SourceFile file : list(path)) {
      Finding finding = file.examine(finder, conf);
      if (finding.guessedHeader() && options.strict) {
        throw new CheckFailedException(
            file.name()
                + ": '"
                + Iterables.getLast(finding.skipped())
                + "' may be a header or data, and --strict does not guess; say --header or --no-header");
      }
      parts.add(new Input.Part(file, finding, finding.layout()));
    }
    return new Input(name, path, table, parts);
  }

  /** Lists the files of a path. A pipe can be read only once, so it is copied. */
  public List<SourceFile> list(String path) {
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

  /** Returns all files listed so far. */
  public List<SourceFile> filesRead() {
    return listed.values().stream().flatMap(List::stream).toList();
  }
}

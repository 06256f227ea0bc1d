package io.hivejoin.run.output;

import com.google.common.collect.Streams;
import io.hivejoin.engine.Failures;
import io.hivejoin.engine.Locations;
import io.hivejoin.engine.Workspace;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.hive.scan.SourceFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.function.IOConsumer;

/** A file that appears whole or not at all, and never in place of an input or a folder. */
abstract class OutputFile {
  /** What stands at the file's place now. */
  enum Existing {
    NOTHING,
    FILE,
    FOLDER,
    DEVICE
  }

  final String typed;
  final boolean force;
  boolean drafted;

  OutputFile(String typed, boolean force) {
    this.typed = typed;
    this.force = force;
  }

  static OutputFile checked(
      String typed, boolean force, List<SourceFile> inputs, Workspace workspace) {
    try {
      Path local = Locations.local(typed);
      OutputFile file =
          local == null
              ? new HadoopOutputFile(typed, force, workspace.conf)
              : new LocalOutputFile(typed, force, local, workspace.local);
      Existing existing = typed.endsWith("/") ? Existing.FOLDER : file.existing();
      if (existing == Existing.FOLDER) {
        throw new WrongCallException(typed + " is a folder; name a file to write");
      }
      for (SourceFile input : existing == Existing.FILE ? inputs : List.<SourceFile>of()) {
        if (file.isSameAs(input)) {
          throw new WrongCallException(typed + " is an input of this run, and is never replaced");
        }
      }
      if (existing == Existing.FILE && !force) {
        throw new WrongCallException(typed + " exists; replace it with --force");
      }
      return file;
    } catch (IOException e) {
      throw failure(typed, e);
    }
  }

  final void requireOutside(org.apache.hadoop.fs.Path read, String shownName) {
    Path steps = place().flatMap(place -> Locations.stepsDown(read, place)).orElse(null);
    if (steps == null) {
      return;
    }
    if (steps.toString().isEmpty()) {
      throw new WrongCallException(typed + " is an input of this run, and is never replaced");
    }
    if (Streams.stream(steps).noneMatch(step -> SourceFile.isHidden(step.toString()))) {
      throw new WrongCallException(
          typed
              + " lies in the folder of "
              + shownName
              + ", and would be read as a part of it; write it elsewhere");
    }
  }

  /** Removes the file that --force lets this one replace. */
  final void withdraw() {
    try {
      if (force && existing() == Existing.FILE) {
        deleteTarget();
      }
    } catch (IOException e) {
      throw failure(typed, e);
    }
  }

  /** A later draft takes the place of an earlier one. */
  final void draft(IOConsumer<OutputStream> content) {
    if (drafted) {
      discardDraft();
    }
    try (OutputStream raw = new BufferedOutputStream(openDraft(), 1 << 16);
        OutputStream out = typed.endsWith(".gz") ? new ParallelGzip(raw) : raw) {
      drafted = true;
      content.accept(out);
    } catch (IOException e) {
      throw failure(typed, e);
    }
  }

  final void publish() {
    try {
      moveDraftIntoPlace();
    } catch (IOException e) {
      throw failure(typed, e);
    }
  }

  private static RunFailedException failure(String typed, IOException cause) {
    return new RunFailedException(typed + ": cannot be written: " + Failures.reason(cause), cause);
  }

  /** Returns a hidden name, which Hive and hivejoin skip in a folder. */
  static String draftName() {
    return ".hivejoin-" + UUID.randomUUID();
  }

  /** Returns what is equal for two names of one file. */
  abstract String identity();

  /** Returns where the file will lie, or nothing for a device. */
  abstract Optional<org.apache.hadoop.fs.Path> place();

  abstract void deleteTarget() throws IOException;

  abstract Existing existing() throws IOException;

  abstract boolean isSameAs(SourceFile input) throws IOException;

  abstract OutputStream openDraft() throws IOException;

  abstract void moveDraftIntoPlace() throws IOException;

  abstract void discardDraft();
}

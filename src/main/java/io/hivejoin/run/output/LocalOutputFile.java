package io.hivejoin.run.output;

import static java.util.Objects.requireNonNull;

import io.hivejoin.engine.Locations;
import io.hivejoin.engine.Scratch;
import io.hivejoin.hive.scan.SourceFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/**
 * An output on this machine. A device or a pipe is written through, since it cannot be replaced.
 */
final class LocalOutputFile extends OutputFile {
  private final Path target;
  private final Path draft;
  private final Scratch scratch;
  private final boolean device;

  LocalOutputFile(String typed, boolean force, Path named, Scratch scratch) throws IOException {
    super(typed, force);
    this.scratch = scratch;
    device =
        Files.exists(named)
            && (Files.readAttributes(named, BasicFileAttributes.class).isOther()
                || named.toString().matches("/dev/(std(out|err)|fd/.*)|/proc/[^/]+/fd/.*"));
    if (device) {
      target = named;
      draft = scratch.folder().resolve(draftName());
    } else {
      // Writing goes through a link, as it does in a shell.
      target =
          Files.exists(named)
              ? named.toRealPath()
              : requireNonNull(named.getParent()).toRealPath().resolve(named.getFileName());
      draft = target.resolveSibling(draftName());
    }
  }

  @Override
  String identity() {
    return device ? draft.toString() : target.toString();
  }

  @Override
  Optional<org.apache.hadoop.fs.Path> place() {
    return device ? Optional.empty() : Optional.of(new org.apache.hadoop.fs.Path(target.toUri()));
  }

  @Override
  void deleteTarget() throws IOException {
    Files.delete(target);
  }

  @Override
  Existing existing() throws IOException {
    if (device) {
      return Existing.DEVICE;
    }
    if (Files.isDirectory(target)) {
      return Existing.FOLDER;
    }
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      return Existing.FILE;
    }
    if (!Files.isWritable(requireNonNull(target.getParent()))) {
      throw new AccessDeniedException(typed);
    }
    return Existing.NOTHING;
  }

  @Override
  boolean isSameAs(SourceFile input) throws IOException {
    return Locations.isLocal(input.path())
        && Files.exists(target)
        && Files.isSameFile(target, Path.of(input.path().toUri().getPath()));
  }

  @Override
  OutputStream openDraft() throws IOException {
    if (!drafted) {
      scratch.adopt(draft);
    }
    OutputStream out = Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW);
    // A private file stays private when it is replaced.
    if (Files.isRegularFile(target)) {
      Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
    }
    return out;
  }

  @Override
  void moveDraftIntoPlace() throws IOException {
    if (device) {
      try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.APPEND)) {
        Files.copy(draft, out);
      }
    } else if (force) {
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    } else {
      Files.move(draft, target);
    }
  }

  @Override
  void discardDraft() {
    FileUtils.deleteQuietly(draft.toFile());
  }
}

package io.hivejoin.run.output;

import io.hivejoin.engine.Locations;
import io.hivejoin.hive.scan.SourceFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileContext;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/** An output at a Hadoop URI. */
final class HadoopOutputFile extends OutputFile {
  private final Configuration conf;
  private final FileSystem files;
  private final Path target;
  private final Path draft;

  HadoopOutputFile(String typed, boolean force, Configuration conf) throws IOException {
    super(typed, force);
    this.conf = conf;
    target = Locations.qualified(typed, conf);
    files = target.getFileSystem(conf);
    draft = new Path(target.isRoot() ? target : target.getParent(), draftName());
  }

  @Override
  String identity() {
    return target.toString();
  }

  @Override
  Optional<Path> place() {
    return Optional.of(target);
  }

  @Override
  void deleteTarget() throws IOException {
    files.delete(target, false);
  }

  @Override
  Existing existing() throws IOException {
    if (!files.exists(target)) {
      return Existing.NOTHING;
    }
    return files.getFileStatus(target).isDirectory() ? Existing.FOLDER : Existing.FILE;
  }

  /** One name node may go by several host names, so the same path with the same time counts too. */
  @Override
  boolean isSameAs(SourceFile input) throws IOException {
    return input.path().toUri().getPath().equals(target.toUri().getPath())
        && files.getFileStatus(target).getModificationTime() == input.modified();
  }

  @Override
  OutputStream openDraft() throws IOException {
    return files.create(draft, false);
  }

  @Override
  void moveDraftIntoPlace() throws IOException {
    FileContext.getFileContext(target.toUri(), conf)
        .rename(draft, target, force ? Options.Rename.OVERWRITE : Options.Rename.NONE);
  }

  @Override
  void discardDraft() {
    boolean interrupted = Thread.interrupted();
    try {
      files.delete(draft, false);
    } catch (IOException unreachable) {
      // The failure that left the draft is the one to report.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

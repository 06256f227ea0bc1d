package io.hivejoin.bench.data;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Keeps the data of each workload in a folder under {@code root}, and makes what is missing. */
public record DataCache(Path root, double scale, Consumer<String> progress) {
  private static final long SEED = 20_240_301;

  public Path folderOf(Workload workload) throws IOException {
    Path folder = root.resolve(scale == 1 ? workload.name() : workload.name() + "-x" + scale);
    if (!Files.isDirectory(folder)) {
      progress.accept("generating " + folder);
      generate(workload, folder);
    }
    return folder;
  }

  /** Moves the data into place last, so that an interrupted run leaves no half of it there. */
  private void generate(Workload workload, Path folder) throws IOException {
    long fewestRows = Workload.SAMPLE.rows();
    long rows = Math.max(fewestRows, Math.round(workload.rows() * scale));
    try (TemporaryFolder work = new TemporaryFolder(root)) {
      Path draft = work.path().resolve(workload.name());
      workload.generator().write(draft, rows, new SplittableRandom(SEED));
      Files.move(draft, folder, ATOMIC_MOVE);
    }
  }
}

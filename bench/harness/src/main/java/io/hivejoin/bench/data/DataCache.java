package io.hivejoin.bench.data;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** Keeps each dataset in a folder under {@code root}, and makes what is missing. */
public record DataCache(Path root, double scale, Consumer<String> progress) {
  private static final long SEED = 20_240_301;

  public Path folderOf(Dataset data) throws IOException {
    Path folder = root.resolve(scale == 1 ? data.name() : data.name() + "-x" + scale);
    if (!Files.isDirectory(folder)) {
      progress.accept("generating " + folder);
      generate(data, folder);
    }
    return folder;
  }

  /** Moves the data into place last, so that an interrupted run leaves no half of it there. */
  private void generate(Dataset data, Path folder) throws IOException {
    long rows = Math.max(Dataset.FEWEST_ROWS, Math.round(data.rows() * scale));
    try (TemporaryFolder work = new TemporaryFolder(root)) {
      Path draft = work.path().resolve(data.name());
      data.generator().write(draft, rows, new SplittableRandom(SEED));
      Files.move(draft, folder, ATOMIC_MOVE);
    }
  }
}

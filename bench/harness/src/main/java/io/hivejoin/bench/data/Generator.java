package io.hivejoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Writes the inputs of one workload, each into a folder of its own. */
@FunctionalInterface
public interface Generator {
  /** Only the large inputs grow with {@code rows}; lookups keep their size. */
  void write(Path folder, long rows, SplittableRandom random) throws IOException;
}

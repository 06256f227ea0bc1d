package io.hivejoin.job;

import io.hivejoin.run.output.RowFiles;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One table of a result. */
public final class Rows {
  private final RowFiles files;

  Rows(RowFiles files) {
    this.files = files;
  }

  public List<String> columns() {
    return files.columns();
  }

  /** Returns the rows, with null for NULL. Close the stream. */
  public Stream<List<@Nullable String>> stream() {
    return files.stream();
  }
}

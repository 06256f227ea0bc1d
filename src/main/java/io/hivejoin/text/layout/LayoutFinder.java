package io.hivejoin.text.layout;

import io.hivejoin.text.ReadOptions;
import java.io.IOException;
import java.io.InputStream;

/** Finds a file's layout from its start, by the rules for one kind of input. */
public abstract class LayoutFinder {
  final ReadOptions options;

  LayoutFinder(ReadOptions options) {
    this.options = options;
  }

  /** Reads the start of the uncompressed bytes; {@code file} names them in messages. */
  public final Finding find(String file, InputStream bytes) throws IOException {
    Finding finding = find(Sample.read(file, bytes, options.encoding));
    finding.layout().datePattern = options.dateFormat;
    return finding;
  }

  abstract Finding find(Sample lines);
}

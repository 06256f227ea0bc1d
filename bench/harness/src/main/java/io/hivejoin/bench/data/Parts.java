package io.hivejoin.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.LongFunction;
import java.util.zip.GZIPOutputStream;

/** How the lines of one input are spread over files. */
record Parts(int count, String extension) {
  static final Parts ONE_TEXT_FILE = new Parts(1, ".txt");
  static final Parts ONE_CSV_FILE = new Parts(1, ".csv");

  private static final int BUFFER_SIZE = 1 << 16;

  static void writeCsv(Path folder, String header, long rows, LongFunction<String> rowAt)
      throws IOException {
    ONE_CSV_FILE.write(folder, rows + 1, line -> line == 0 ? header : rowAt.apply(line - 1));
  }

  /** Asks {@code lineAt} once for each index, in order. */
  void write(Path folder, long lines, LongFunction<String> lineAt) throws IOException {
    Files.createDirectories(folder);
    for (int part = 0; part < count; part++) {
      Path file = folder.resolve(String.format(Locale.ROOT, "part-%05d%s", part, extension));
      try (Writer writer = open(file)) {
        long end = lines * (part + 1) / count;
        for (long index = lines * part / count; index < end; index++) {
          stopIfInterrupted();
          writer.write(lineAt.apply(index));
          writer.write('\n');
        }
      }
    }
  }

  /** Writing to a file does not notice an interrupt by itself. */
  static void stopIfInterrupted() throws InterruptedIOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
  }

  private Writer open(Path file) throws IOException {
    OutputStream plain = Files.newOutputStream(file);
    OutputStream bytes =
        extension.endsWith(".gz") ? new GZIPOutputStream(plain, BUFFER_SIZE) : plain;
    return new BufferedWriter(new OutputStreamWriter(bytes, UTF_8), BUFFER_SIZE);
  }
}

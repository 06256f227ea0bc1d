package io.hivejoin.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;

/** Turns offsets into line numbers by reading the text again. Offsets must not go down. */
public final class LineCounter implements Closeable {
  private final InputStream in;
  private final byte[] buffer = new byte[64 << 10];
  private long position;
  private long line = 1;
  private boolean afterCr;

  public LineCounter(InputStream in) {
    this.in = in;
  }

  public long lineAt(long offset) throws IOException {
    while (position < offset) {
      int length = in.read(buffer, 0, (int) Math.min(buffer.length, offset - position));
      if (length < 0) {
        break;
      }
      for (int i = 0; i < length; i++) {
        line += buffer[i] == '\r' || (buffer[i] == '\n' && !afterCr) ? 1 : 0;
        afterCr = buffer[i] == '\r';
      }
      position += length;
    }
    return line;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}

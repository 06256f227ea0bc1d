package io.hivejoin.run.output;

import io.hivejoin.engine.InOrder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/**
 * Compresses blocks on all cores, as pigz does. They make one gzip member, since some programs
 * silently read only the first of several.
 */
final class ParallelGzip extends OutputStream {
  private static final int BLOCK = 1 << 20;
  // The usual level, 6, takes more than twice the time, for files that are 3% smaller.
  private static final int LEVEL = 4;
  // The two marks, deflate, no flags, no time, and an unknown system.
  private static final byte[] HEADER = {0x1F, (byte) 0x8B, Deflater.DEFLATED, 0, 0, 0, 0, 0, 0, -1};

  private final OutputStream out;
  private final InOrder<ByteArrayOutputStream> blocks;
  private final CRC32 checksum = new CRC32();
  private ByteBuffer block = ByteBuffer.allocate(BLOCK);
  private long total;

  ParallelGzip(OutputStream out) throws IOException {
    this.out = out;
    out.write(HEADER);
    blocks = new InOrder<>(deflated -> deflated.writeTo(out));
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    checksum.update(bytes, start, length);
    total += length;
    for (int done = 0; done < length; ) {
      int taken = Math.min(length - done, block.remaining());
      block.put(bytes, start + done, taken);
      done += taken;
      if (!block.hasRemaining()) {
        ByteBuffer full = block.flip();
        block = ByteBuffer.allocate(BLOCK);
        blocks.add(() -> deflate(full, false));
      }
    }
  }

  /** A flush ends on a whole byte, where the next block can go on. */
  private static ByteArrayOutputStream deflate(ByteBuffer plain, boolean last) {
    ByteArrayOutputStream deflated = new ByteArrayOutputStream(plain.remaining() / 2);
    Deflater deflater = new Deflater(LEVEL, true);
    try {
      deflater.setInput(plain);
      if (last) {
        deflater.finish();
      }
      byte[] buffer = new byte[1 << 16];
      int length;
      do {
        length = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
        deflated.write(buffer, 0, length);
      } while (last ? !deflater.finished() : length == buffer.length);
      return deflated;
    } finally {
      deflater.end();
    }
  }

  @Override
  public void close() throws IOException {
    try (out;
        blocks) {
      blocks.add(() -> deflate(block.flip(), true));
      blocks.finish();
      out.write(
          ByteBuffer.allocate(2 * Integer.BYTES)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt((int) checksum.getValue())
              .putInt((int) total)
              .array());
    }
  }
}

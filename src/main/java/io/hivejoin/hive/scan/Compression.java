package io.hivejoin.hive.scan;

import com.google.common.primitives.Ints;
import io.airlift.compress.lz4.Lz4Codec;
import io.airlift.compress.snappy.SnappyCodec;
import io.airlift.compress.snappy.SnappyFramedInputStream;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.io.compress.ZStandardCodec;

/** Decompresses a file by the end of its name, with no need of Hadoop's native library. */
final class Compression {
  private static final int MAGIC_BYTES = 8;
  private static final int LZ4_FRAMES = 0x04224D18;
  private static final int SNAPPY_FRAMES = 0xFF060000;

  private Compression() {}

  static boolean isNamedBy(Path path, Configuration conf) {
    // Finding the codecs takes longer than reading a small file.
    return path.getName().contains(".")
        && !StringUtils.endsWithAny(path.getName(), ".txt", ".csv", ".tsv")
        && new CompressionCodecFactory(conf).getCodec(path) != null;
  }

  /** LZ4 and Snappy come in Hadoop's blocks, or in the frames of their own tools. */
  static InputStream open(Path path, InputStream raw, Configuration conf) throws IOException {
    InputStream in = new BufferedInputStream(raw, 64 << 10);
    byte[] magic = new byte[MAGIC_BYTES];
    in.mark(MAGIC_BYTES);
    IOUtils.read(in, magic);
    in.reset();
    try {
      if (Ints.fromByteArray(magic) == LZ4_FRAMES) {
        return LibraryCodecs.lz4Frames(in);
      }
      if (path.getName().endsWith(".zst") && !ZStandardCodec.isNativeCodeLoaded()) {
        return LibraryCodecs.zstd(in);
      }
    } catch (NoClassDefFoundError e) {
      throw new IOException(
          "the server has no library for its compression. Use gzip, or have commons-compress 1.16"
              + " or later and zstd-jni added to the server",
          e);
    }
    if (Ints.fromByteArray(magic) == SNAPPY_FRAMES) {
      return new Checked(new SnappyFramedInputStream(in));
    }
    // Hadoop's own readers of blocks take a file that is cut off for a whole one.
    String name = path.getName();
    if (name.endsWith(".lz4") || name.endsWith(".snappy")) {
      // Two lengths start a block, and the reader would make room for whatever they say.
      if (magic[0] != 0 || magic[Integer.BYTES] != 0) {
        throw new IOException("it holds neither Hadoop's blocks nor the usual frames");
      }
      return new Checked(
          (name.endsWith(".lz4") ? new Lz4Codec() : new SnappyCodec()).createInputStream(in));
    }
    return new CompressionCodecFactory(conf).getCodec(path).createInputStream(in);
  }

  /** aircompressor tells of damage by unchecked exceptions. */
  private static final class Checked extends InputStream {
    private final InputStream in;

    Checked(InputStream in) {
      this.in = in;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return IOUtils.read(this, one) == 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws IOException {
      try {
        return in.read(bytes, start, length);
      } catch (RuntimeException e) {
        throw new IOException("its compressed data is damaged", e);
      }
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}

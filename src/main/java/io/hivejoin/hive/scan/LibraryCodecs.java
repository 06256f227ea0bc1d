package io.hivejoin.hive.scan;

import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.commons.compress.compressors.zstandard.ZstdCompressorInputStream;

/**
 * The decompressors whose libraries a server may lack. Java loads this class only for a file that
 * needs one, so all other files are read without them.
 */
final class LibraryCodecs {
  private LibraryCodecs() {}

  static InputStream lz4Frames(InputStream in) throws IOException {
    return new FramedLZ4CompressorInputStream(in, true);
  }

  static InputStream zstd(InputStream in) throws IOException {
    return new ZstdCompressorInputStream(in);
  }
}

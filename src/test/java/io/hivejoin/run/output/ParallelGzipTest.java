package io.hivejoin.run.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelGzipTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1 << 20, (7 << 20) + 3})
  void readerOfOneMemberGetsAllBytes(int length) throws IOException {
    byte[] plain = new byte[length];
    new Random(length).nextBytes(plain);
    Arrays.fill(plain, length / 3, length / 2, (byte) 'a');
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = new ParallelGzip(file)) {
      out.write(plain, 0, length / 5);
      out.write(plain, length / 5, length - length / 5);
    }
    try (InputStream in =
        new GzipCompressorInputStream(new ByteArrayInputStream(file.toByteArray()), false)) {
      assertThat(Arrays.mismatch(in.readAllBytes(), plain)).isEqualTo(-1);
    }
  }
}

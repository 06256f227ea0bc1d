package io.hivejoin.hive.udf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.Function;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** Remembers what the last text of an argument parsed to, as it seldom changes between rows. */
final class ParsedText<T> {
  private final Function<String, T> parser;
  private final Text text = new Text();
  private @Nullable T parsed;

  ParsedText(Function<String, T> parser) {
    this.parser = parser;
  }

  T of(byte[] bytes, int start, int length) {
    if (parsed == null || text.compareTo(bytes, start, length) != 0) {
      parsed = parser.apply(new String(bytes, start, length, UTF_8));
      text.set(bytes, start, length);
    }
    return parsed;
  }
}

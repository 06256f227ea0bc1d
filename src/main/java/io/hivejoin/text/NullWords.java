package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;

/** Words that stand for NULL. */
public final class NullWords {
  /** What programs write for a missing number or date. Among words, they are words. */
  public static final NullWords AMONG_NUMBERS =
      new NullWords(Arrays.asList("NULL", "null", "NA", "N/A", "NaN", "None"));

  private final byte[][] words;
  private final boolean[] firstBytes = new boolean[256];

  NullWords(List<String> words) {
    this.words =
        words.stream()
            .filter(word -> !word.isEmpty())
            .map(word -> word.getBytes(UTF_8))
            .toArray(byte[][]::new);
    for (byte[] word : this.words) {
      firstBytes[word[0] & 0xFF] = true;
    }
  }

  public boolean has(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    return has(bytes, 0, bytes.length);
  }

  public boolean has(byte[] text, int start, int length) {
    if (length == 0 || !firstBytes[text[start] & 0xFF]) {
      return false;
    }
    for (byte[] word : words) {
      if (Records.equal(word, text, start, length)) {
        return true;
      }
    }
    return false;
  }

  /** Makes the value at a place of a record NULL if it is one of the words. */
  void clear(Records records, int record, int place) {
    int field = records.field(record, place);
    if (field >= 0
        && has(records.fieldBytes(field), records.fieldStart(field), records.fieldLength(field))) {
      records.setNull(field);
    }
  }

  boolean isEmpty() {
    return words.length == 0;
  }
}

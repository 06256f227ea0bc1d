package io.hivejoin.bytes;

import java.util.Arrays;

/**
 * A batch of keys in the form that {@link KeyCounts} compares and stores. A key is one or more
 * values. Each word holds seven bytes of a value and a tag, so no key is the start of another.
 */
public final class Keys {
  private static final int TEXT_BYTES = 7;
  private static final int TAG_SHIFT = 8 * TEXT_BYTES;
  // A lower tag is the number of bytes in a value's last word.
  private static final int GOES_ON = 8;
  private static final int NULL = 9;
  private static final int NUMBER = 10;
  private static final long TEXT_BITS = (1L << TAG_SHIFT) - 1;
  private static final long ENDS_KEY = Long.MIN_VALUE;

  long[] words = new long[16];
  // Where each key starts, and then where the last one ends.
  int[] starts = new int[16];
  private int size;
  private int openEnd;
  // Java would drop the reads that only fill the cache, if their values went nowhere.
  long fetched;

  public void clear() {
    size = 0;
    openEnd = 0;
  }

  public int size() {
    return size;
  }

  /** Adds a key of one value. */
  public void add(byte[] text, int start, int length) {
    addPart(text, start, length);
    endKey();
  }

  /** Adds a value to the key that {@link #endKey()} will end. */
  public void addPart(byte[] text, int start, int length) {
    openEnd = put(text, start, length, openEnd);
  }

  /** Adds a number as a value. Most take one word. */
  public void addPart(long number) {
    long[] out = reserve(openEnd + 1, 0);
    long rest = number;
    if (number << Byte.SIZE >> Byte.SIZE != number) {
      out[openEnd++] = (number & TEXT_BITS) | (long) GOES_ON << TAG_SHIFT;
      rest >>= TAG_SHIFT;
    }
    out[openEnd++] = (rest & TEXT_BITS) | (long) NUMBER << TAG_SHIFT;
  }

  /** Takes back the values since the last key ended. */
  public void dropKey() {
    openEnd = starts[size];
  }

  public void addNullPart() {
    reserve(openEnd, 0)[openEnd++] = (long) NULL << TAG_SHIFT;
  }

  /** Ends a key of at least one value. */
  public void endKey() {
    words[openEnd - 1] |= ENDS_KEY;
    if (++size == starts.length) {
      starts = Arrays.copyOf(starts, size * 2);
    }
    starts[size] = openEnd;
  }

  private int put(byte[] text, int start, int length, int firstWord) {
    long[] out = reserve(firstWord, length);
    int word = firstWord;
    int at = start;
    int left = length;
    for (; left > TEXT_BYTES; left -= TEXT_BYTES, at += TEXT_BYTES) {
      out[word++] = Words.get(text, at) << 8 >>> 8 | (long) GOES_ON << TAG_SHIFT;
    }
    out[word] = (Lanes.from(text, at) & ((1L << (8 * left)) - 1)) | (long) left << TAG_SHIFT;
    return word + 1;
  }

  private long[] reserve(int firstWord, int length) {
    if (firstWord + (length >> 2) >= words.length) {
      words = Arrays.copyOf(words, firstWord * 2 + (length >> 2) + 1);
    }
    return words;
  }

  static boolean endsKey(long word) {
    return (word & ENDS_KEY) != 0;
  }

  /** Takes the values of a key, one after the other. */
  public abstract static class Reader {
    private byte[] text = new byte[2 * Long.BYTES];

    protected abstract void takeNull();

    /** The array is used again for the next value. */
    protected abstract void take(byte[] value, int length);

    protected void take(long number) {
      throw new IllegalStateException("a key of text holds a number");
    }

    /** Reads a key whose words were copied into a page. */
    final void read(byte[] page, int start) {
      long word = 0;
      int length = 0;
      for (int at = start; !endsKey(word); at += Long.BYTES) {
        word = Words.get(page, at);
        int tag = (int) ((word & ~ENDS_KEY) >>> TAG_SHIFT);
        if (length + Long.BYTES > text.length) {
          text = Arrays.copyOf(text, text.length * 2);
        }
        Words.put(text, length, word);
        if (tag == NULL) {
          takeNull();
        } else if (tag == NUMBER) {
          take(length == 0 ? word << Byte.SIZE >> Byte.SIZE : Words.get(text, 0));
        } else if (tag != GOES_ON) {
          take(text, length + tag);
        }
        length = tag == GOES_ON ? length + TEXT_BYTES : 0;
      }
    }
  }
}

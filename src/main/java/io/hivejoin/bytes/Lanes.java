package io.hivejoin.bytes;

/** Tests the eight bytes of a word at once. A mark is the high bit of a byte. */
public final class Lanes {
  public static final long MARKS = each((byte) 0x80);

  private Lanes() {}

  /** Returns the word with the same value in all bytes. */
  public static long each(byte value) {
    return 0x0101010101010101L * (value & 0xFF);
  }

  /** Marks the ASCII bytes that are below those of {@code bounds}. */
  public static long below(long word, long bounds) {
    return ~(((word | MARKS) - bounds) | word) & MARKS;
  }

  /** Marks the bytes that two words share. */
  public static long equal(long word, long other) {
    return below(word ^ other, each((byte) 1));
  }

  /** Returns the eight marks as the lowest bits. */
  public static long packed(long marks) {
    return (marks * 0x0002040810204081L) >>> 56;
  }

  /** Returns whether each byte is below ten. */
  public static boolean areDigits(long word) {
    return below(word, each((byte) 10)) == MARKS;
  }

  /** Returns the number whose eight digits are the bytes of a word, the lowest byte first. */
  public static long decimal(long digits) {
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL;
  }

  /** Returns the mask of the first bytes of a word: at least one, and at most all. */
  public static long first(int bytes) {
    return -1L >>> (64 - Math.min(8, bytes) * 8);
  }

  /** Returns the eight bytes from {@code at} on, with zeros for those past the end of the array. */
  public static long from(byte[] text, int at) {
    if (at + 8 <= text.length) {
      return Words.get(text, at);
    }
    long word = 0;
    for (int i = at; i < text.length; i++) {
      word |= (text[i] & 0xFFL) << ((i - at) * 8);
    }
    return word;
  }
}

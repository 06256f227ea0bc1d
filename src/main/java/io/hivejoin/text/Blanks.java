package io.hivejoin.text;

/** The blanks that values lose: space, tab, U+00A0, U+3000, and a byte order mark. */
final class Blanks {
  private Blanks() {}

  /** Returns the length in bytes of the blank that starts at {@code at}, or 0. */
  static int at(byte[] text, int at, int limit) {
    byte first = text[at];
    if (first >= 0) {
      return first == ' ' || first == '\t' ? 1 : 0;
    }
    if (first == (byte) 0xC2) {
      return at + 1 < limit && text[at + 1] == (byte) 0xA0 ? 2 : 0;
    }
    if (at + 2 >= limit) {
      return 0;
    }
    int three = (first & 0xFF) << 16 | (text[at + 1] & 0xFF) << 8 | (text[at + 2] & 0xFF);
    return three == 0xE38080 || three == 0xEFBBBF ? 3 : 0;
  }

  /** Returns the length in bytes of the blank that ends just before {@code end}, or 0. */
  static int before(byte[] text, int start, int end) {
    if (text[end - 1] >= 0) {
      return at(text, end - 1, end);
    }
    if (end - start >= 2 && at(text, end - 2, end) == 2) {
      return 2;
    }
    return end - start >= 3 && at(text, end - 3, end) == 3 ? 3 : 0;
  }
}

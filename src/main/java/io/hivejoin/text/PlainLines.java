package io.hivejoin.text;

import io.hivejoin.bytes.Lanes;
import io.hivejoin.bytes.Words;

/**
 * Cuts the usual lines, which have no quote, backslash or blank other than a space at the edge of a
 * field, 64 bytes at a time. It stops before any other line, and leaves that to {@link
 * RecordScanner}.
 */
final class PlainLines {
  private static final int BLOCK = 64;
  // No record within this reach can be too long.
  private static final int REACH = 64 << 10;
  private static final long LETTERS = Lanes.each((byte) 0x40);
  private static final long CONTROLS = Lanes.each((byte) ('\r' + 1));
  private static final boolean[] ODD_FIRST = among(' ', '\t', '"', '\\', 0xC2, 0xE3, 0xEF);
  private static final boolean[] ODD_LAST = among(' ', '\t', 0xA0, 0x80, 0xBF);

  private final byte separator;
  private final long separators;
  // The bits that any byte of the last block has.
  private long bits;

  PlainLines(byte separator) {
    this.separator = separator;
    this.separators = Lanes.each(separator);
  }

  private static boolean[] among(int... bytes) {
    boolean[] found = new boolean[256];
    for (int one : bytes) {
      found[one] = true;
    }
    return found;
  }

  /**
   * Adds records that end before {@code limit} until there are {@code most}, and returns where the
   * next one starts.
   */
  int scan(Records out, int from, int limit, int most) {
    byte[] text = out.text();
    int recordStart = from;
    int start = from;
    int firstField = out.fieldCount();
    int flags = 0;
    long allBits = 0;
    // The byte after a block must be at hand, as it may end a CRLF.
    int lastBlock = Math.min(limit, from + REACH) - BLOCK - 1;
    blocks:
    for (int block = from; block <= lastBlock; block += BLOCK) {
      long stops = stopsIn(text, block);
      allBits |= bits;
      int blockFlags = (bits & Lanes.MARKS) != 0 ? Records.NOT_ASCII : 0;
      flags |= blockFlags;
      for (; stops != 0; stops &= stops - 1) {
        int end = block + Long.numberOfTrailingZeros(stops);
        if (end > start) {
          if (!hasOddEdge(text, start, end)) {
            out.addField(start, end - start);
          } else if (!addTrimmed(out, text, start, end)) {
            break blocks;
          }

        } else if (end < start) {
          continue;
        } else if (start == recordStart) {
          break blocks;
        } else {
          out.addField(start, Records.EMPTY);
        }
        start = end + 1;
        byte stop = text[end];
        if (stop != separator) {
          if (stop == '\r' && text[start] == '\n') {
            start++;
          } else if (stop != '\n') {
            break blocks;
          }
          if (out.fieldCount() - firstField > Limits.COLUMNS) {
            break blocks;
          }
          out.addRecord(recordStart, end, firstField, flags);
          recordStart = start;
          firstField = out.fieldCount();
          flags = blockFlags;
          if (out.size() == most) {
            break blocks;
          }
        }
      }
    }
    out.mayHaveLetters |= (allBits & LETTERS) != 0;
    out.truncateFields(firstField);
    return recordStart;
  }

  private static boolean hasOddEdge(byte[] text, int start, int end) {
    return ODD_FIRST[text[start] & 0xFF] || ODD_LAST[text[end - 1] & 0xFF];
  }

  /** Returns whether a field is a plain one but for the spaces around it. */
  private static boolean addTrimmed(Records out, byte[] text, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && text[start] == ' ') {
      start++;
    }
    while (start < end && text[end - 1] == ' ') {
      end--;
    }
    boolean plain = start < end && !hasOddEdge(text, start, end);
    if (plain) {
      out.addField(start, end - start);
    }
    return plain;
  }

  /** Returns a bit for each separator and control byte of a block. */
  private long stopsIn(byte[] text, int block) {
    long stops = 0;
    long all = 0;
    for (int at = 0; at < BLOCK; at += 8) {
      long word = Words.get(text, block + at);
      all |= word;
      stops |= Lanes.packed(Lanes.below(word, CONTROLS) | Lanes.equal(word, separators)) << at;
    }
    bits = all;
    return stops;
  }
}

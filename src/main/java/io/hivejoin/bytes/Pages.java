package io.hivejoin.bytes;

import java.util.Arrays;

/**
 * Memory for many small entries, which grows without copying. An entry is known by a positive
 * number, and lies within one page.
 */
public final class Pages {
  private static final int WORD_BITS = 15;
  private static final int LARGEST = Long.BYTES << WORD_BITS;
  private static final int MOST_PAGES = 1 << (Integer.SIZE - 1 - WORD_BITS);

  private byte[][] pages = new byte[4][];
  private int count;
  private byte[] last = new byte[0];
  private int used;
  private long bytes;

  /** Returns a new entry of zeros. */
  public int allocate(int size) {
    int padded = (size + 7) & -8;
    if (padded > last.length - used) {
      addPage(padded);
    }
    used += padded;
    return count << WORD_BITS | (used - padded) >>> 3;
  }

  private void addPage(int least) {
    if (++count == MOST_PAGES) {
      throw new OutOfMemoryError("a table in memory is past its limit of 16 GiB");
    }
    if (count == pages.length) {
      pages = Arrays.copyOf(pages, count * 2);
    }
    last = new byte[Math.max(least, (int) Math.min(LARGEST, bytes + 256))];
    pages[count] = last;
    used = 0;
    bytes += last.length;
  }

  public byte[] pageOf(int entry) {
    return pages[entry >>> WORD_BITS];
  }

  /** Returns where in its page an entry starts. */
  public static int startOf(int entry) {
    return (entry & ((1 << WORD_BITS) - 1)) << 3;
  }

  /** Returns the first eight bytes of an entry. */
  public long head(int entry) {
    return Words.get(pageOf(entry), startOf(entry));
  }

  public void setHead(int entry, long head) {
    Words.put(pageOf(entry), startOf(entry), head);
  }

  public long bytes() {
    return bytes;
  }
}

package io.hivejoin.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Sums numbers by byte string, in two flat arrays: no object for a key, and few cache misses. */
public final class KeyCounts {
  private static final int HEAD = 2;

  // An entry is its sum, its key's length, and the key in words. Index 0 is left unused.
  private long[] entries = new long[64];
  private int entriesEnd = 1;
  // A slot is the upper half of a key's hash and the index of its entry, or 0.
  private long[] slots = new long[16];
  private int size;
  private long[] key = new long[8];
  private ByteBuffer view = ByteBuffer.allocate(0);

  /** Adds to the sum of a key. */
  public void add(byte[] text, int start, int length, long amount) {
    int hash = load(text, start, length);
    int slot = find(hash, length);
    if (slots[slot] == 0) {
      insert(slot, hash, length, amount);
    } else {
      entries[(int) slots[slot]] += amount;
    }
  }

  /** Returns the sum of a key, or {@code absent}. */
  public long get(byte[] text, int start, int length, long absent) {
    long slot = slots[find(load(text, start, length), length)];
    return slot == 0 ? absent : entries[(int) slot];
  }

  @SuppressWarnings("ByteBufferBackingArray") // The view always wraps a whole array.
  private int load(byte[] text, int start, int length) {
    if (view.array() != text) {
      view = ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN);
    }
    int words = wordsOf(length);
    if (words > key.length) {
      key = new long[words * 2];
    }
    long hash = length;
    for (int word = 0; word < words; word++) {
      int at = start + word * 8;
      int bytes = Math.min(8, length - word * 8);
      key[word] =
          at + 8 <= text.length
              ? view.getLong(at) & (-1L >>> (64 - bytes * 8))
              : tail(text, at, bytes);
      hash = (hash ^ key[word]) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return (int) ((hash * 0xBF58476D1CE4E5B9L) >>> 32);
  }

  private static long tail(byte[] text, int at, int bytes) {
    long word = 0;
    for (int i = 0; i < bytes; i++) {
      word |= (text[at + i] & 0xFFL) << (i * 8);
    }
    return word;
  }

  private int find(int hash, int length) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != 0
        && !((int) (slots[slot] >>> 32) == hash && holdsKey((int) slots[slot], length))) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean holdsKey(int entry, int length) {
    if (entries[entry + 1] != length) {
      return false;
    }
    for (int word = wordsOf(length) - 1; word >= 0; word--) {
      if (entries[entry + HEAD + word] != key[word]) {
        return false;
      }
    }
    return true;
  }

  private void insert(int slot, int hash, int length, long amount) {
    int words = wordsOf(length);
    if (entriesEnd + HEAD + words > entries.length) {
      entries = Arrays.copyOf(entries, (entriesEnd + HEAD + words) * 2);
    }
    entries[entriesEnd] = amount;
    entries[entriesEnd + 1] = length;
    System.arraycopy(key, 0, entries, entriesEnd + HEAD, words);
    slots[slot] = (long) hash << 32 | entriesEnd;
    entriesEnd += HEAD + words;
    if (++size * 2 > slots.length) {
      growSlots();
    }
  }

  private void growSlots() {
    long[] old = slots;
    slots = new long[old.length * 2];
    int mask = slots.length - 1;
    for (long moved : old) {
      if (moved != 0) {
        int slot = (int) (moved >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = moved;
      }
    }
  }

  private static int wordsOf(int length) {
    return (length + 7) >>> 3;
  }

  public int size() {
    return size;
  }

  /** Returns about how much memory the keys take. */
  public long bytes() {
    return entriesEnd * 8L + size * 16L;
  }

  public void clear() {
    Arrays.fill(slots, 0);
    entriesEnd = 1;
    size = 0;
  }

  /** Returns the entry that was added first, or -1. */
  public int first() {
    return size == 0 ? -1 : 1;
  }

  /** Returns the entry that was added after the given one, or -1. */
  public int next(int entry) {
    int next = entry + HEAD + wordsOf((int) entries[entry + 1]);
    return next < entriesEnd ? next : -1;
  }

  public long sum(int entry) {
    return entries[entry];
  }

  public byte[] key(int entry) {
    byte[] bytes = new byte[(int) entries[entry + 1]];
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) (entries[entry + HEAD + (i >>> 3)] >>> ((i & 7) * 8));
    }
    return bytes;
  }
}

package io.hivejoin.text;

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
  private final Words words = new Words();
  private int[] hashes = new int[0];

  @SuppressWarnings("UnusedVariable") // Java would drop reads whose values go nowhere.
  private long fetched;

  /** Adds to the sum of a key. */
  public void add(byte[] text, int start, int length, long amount) {
    words.of(text);
    add(hash(start, start + length), start, start + length, amount);
  }

  /** Adds 1 for each of some keys that follow each other in a text. */
  public void countEach(byte[] text, int[] ends, int count) {
    words.of(text);
    if (hashes.length < count) {
      hashes = new int[ends.length];
    }
    for (int key = 0, start = 0; key < count; start = ends[key++]) {
      hashes[key] = hash(start, ends[key]);
    }
    // With no branch between them, the cache misses of many keys overlap.
    long sum = 0;
    for (int key = 0; key < count; key++) {
      int entry = (int) slots[hashes[key] & (slots.length - 1)];
      sum += entries[entry] + entries[Math.min(entry + HEAD + 1, entries.length - 1)];
    }
    fetched = sum;
    for (int key = 0, start = 0; key < count; start = ends[key++]) {
      add(hashes[key], start, ends[key], 1);
    }
  }

  private void add(int hash, int start, int end, long amount) {
    int slot = find(hash, start, end);
    if (slots[slot] == 0) {
      insert(slot, hash, start, end, amount);
    } else {
      entries[(int) slots[slot]] += amount;
    }
  }

  /** Returns the sum of a key, or {@code absent}. */
  public long get(byte[] text, int start, int length, long absent) {
    words.of(text);
    long slot = slots[find(hash(start, start + length), start, start + length)];
    return slot == 0 ? absent : entries[(int) slot];
  }

  private int hash(int start, int end) {
    long hash = (long) end - start;
    for (int at = start; at < end; at += 8) {
      hash = (hash ^ words.at(at, end)) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    }
    return (int) ((hash * 0xBF58476D1CE4E5B9L) >>> 32);
  }

  private int find(int hash, int start, int end) {
    int mask = slots.length - 1;
    int slot = hash & mask;
    while (slots[slot] != 0
        && !((int) (slots[slot] >>> 32) == hash && holdsKey((int) slots[slot], start, end))) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private boolean holdsKey(int entry, int start, int end) {
    boolean same = entries[entry + 1] == end - start;
    for (int at = start, word = entry + HEAD; same && at < end; at += 8) {
      same = entries[word++] == words.at(at, end);
    }
    return same;
  }

  private void insert(int slot, int hash, int start, int end, long amount) {
    int needed = entriesEnd + HEAD + wordsOf(end - start);
    if (needed > entries.length) {
      entries = Arrays.copyOf(entries, needed * 2);
    }
    slots[slot] = (long) hash << 32 | entriesEnd;
    entries[entriesEnd++] = amount;
    entries[entriesEnd++] = (long) end - start;
    for (int at = start; at < end; at += 8) {
      entries[entriesEnd++] = words.at(at, end);
    }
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

package io.hivejoin.bytes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps a number for each key, with no object for a key, and few cache misses. */
public final class KeyCounts {
  /** What stands for the entry of a key that is not there. */
  public static final int ABSENT = 0;

  // An entry is its number and the words of its key.
  private final Pages pages;
  // A slot is a key's hash and its entry, or 0.
  private long[] slots = new long[16];
  private int[] inOrder = new int[9];
  private int size;
  private final Keys single = new Keys();

  public KeyCounts() {
    this(new Pages());
  }

  /** Takes pages that the caller may use too, to keep its own entries next to their keys. */
  public KeyCounts(Pages pages) {
    this.pages = pages;
  }

  /** Adds to the number of a key of one value. */
  public void add(byte[] text, int start, int length, long amount) {
    single.clear();
    single.add(text, start, length);
    int entry = enter(single, 0);
    pages.setHead(entry, pages.head(entry) + amount);
  }

  /** Returns the number of a key of one value, or {@code absent}. */
  public long get(byte[] text, int start, int length, long absent) {
    single.clear();
    single.add(text, start, length);
    int entry = (int) slots[slotOf(single, 0, hash(single, 0))];
    return entry == ABSENT ? absent : pages.head(entry);
  }

  /** Adds 1 for each key. Takes room for as many entries. */
  public void countEach(Keys keys, int[] entries) {
    findEach(keys, entries);
    for (int key = 0; key < keys.size(); key++) {
      int entry = entries[key] == ABSENT ? enter(keys, key) : entries[key];
      pages.setHead(entry, pages.head(entry) + 1);
    }
  }

  /**
   * Finds the entry of each key. Threads may do so at once. Each step is a short loop of its own,
   * so that the cache misses of many keys overlap.
   */
  public void findEach(Keys keys, int[] entries) {
    hashEach(keys, entries);
    keys.fetched = fetchSlots(entries, keys.size());
    guessEach(entries, keys.size());
    keys.fetched += fetchEntries(entries, keys.size());
    confirmEach(keys, entries);
  }

  private static void hashEach(Keys keys, int[] hashes) {
    for (int key = 0; key < keys.size(); key++) {
      hashes[key] = hash(keys, key);
    }
  }

  private long fetchSlots(int[] hashes, int count) {
    long sum = 0;
    for (int key = 0; key < count; key++) {
      sum += slots[hashes[key] & (slots.length - 1)];
    }
    return sum;
  }

  /** Puts in the place of each hash the first entry that has it. */
  private void guessEach(int[] hashes, int count) {
    for (int key = 0; key < count; key++) {
      hashes[key] = (int) slots[nextSlotWith(hashes[key], hashes[key])];
    }
  }

  private long fetchEntries(int[] entries, int count) {
    long sum = 0;
    for (int key = 0; key < count; key++) {
      sum += entries[key] == ABSENT ? 0 : pages.head(entries[key]);
    }
    return sum;
  }

  private void confirmEach(Keys keys, int[] entries) {
    for (int key = 0; key < keys.size(); key++) {
      if (entries[key] != ABSENT && !holds(entries[key], keys, key)) {
        entries[key] = (int) slots[slotOf(keys, key, hash(keys, key))];
      }
    }
  }

  private static int hash(Keys keys, int key) {
    long hash = 0;
    int word = keys.starts[key];
    long next;
    do {
      next = keys.words[word++];
      hash = (hash ^ next) * 0x9E3779B97F4A7C15L;
      hash ^= hash >>> 29;
    } while (!Keys.endsKey(next));
    return (int) ((hash * 0xBF58476D1CE4E5B9L) >>> 32);
  }

  /** Returns the first slot from one on that has a hash or is empty. */
  private int nextSlotWith(int hash, int from) {
    int mask = slots.length - 1;
    int slot = from & mask;
    while ((int) (slots[slot] >>> 32) != hash && slots[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private int slotOf(Keys keys, int key, int hash) {
    int slot = nextSlotWith(hash, hash);
    while (slots[slot] != 0 && !holds((int) slots[slot], keys, key)) {
      slot = nextSlotWith(hash, slot + 1);
    }
    return slot;
  }

  private boolean holds(int entry, Keys keys, int key) {
    byte[] page = pages.pageOf(entry);
    int at = Pages.startOf(entry);
    int word = keys.starts[key];
    long next;
    do {
      at += Long.BYTES;
      next = keys.words[word++];
      if (next != Words.get(page, at)) {
        return false;
      }
    } while (!Keys.endsKey(next));
    return true;
  }

  /** Returns the entry of a key, which starts with the number 0 if it is new. */
  public int enter(Keys keys, int key) {
    int hash = hash(keys, key);
    int slot = slotOf(keys, key, hash);
    if (slots[slot] != 0) {
      return (int) slots[slot];
    }
    int first = keys.starts[key];
    int words = keys.starts[key + 1] - first;
    int entry = pages.allocate(Long.BYTES * (1 + words));
    byte[] page = pages.pageOf(entry);
    for (int word = 0; word < words; word++) {
      Words.put(page, Pages.startOf(entry) + Long.BYTES * (1 + word), keys.words[first + word]);
    }
    slots[slot] = (long) hash << 32 | entry;
    inOrder[size] = entry;
    if (++size * 2 > slots.length) {
      growSlots();
    }
    return entry;
  }

  private void growSlots() {
    long[] old = slots;
    slots = new long[old.length * 2];
    inOrder = Arrays.copyOf(inOrder, old.length + 1);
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

  public int size() {
    return size;
  }

  /** Returns about how much memory the keys take. */
  public long bytes() {
    return pages.bytes() + (long) slots.length * Long.BYTES + (long) inOrder.length * Integer.BYTES;
  }

  /** Returns the entries in the order in which their keys came. */
  public int[] entries() {
    return Arrays.copyOf(inOrder, size);
  }

  public long number(int entry) {
    return pages.head(entry);
  }

  /** Hands over each value of an entry's key. */
  public void readKey(int entry, Keys.Reader values) {
    values.read(pages.pageOf(entry), Pages.startOf(entry) + Long.BYTES);
  }

  /** Returns a key of one text. */
  public byte[] key(int entry) {
    List<byte[]> texts = new ArrayList<>();
    readKey(
        entry,
        new Keys.Reader() {
          @Override
          protected void takeNull() {}

          @Override
          protected void take(byte[] value, int length) {
            texts.add(Arrays.copyOf(value, length));
          }
        });
    return texts.get(0);
  }
}

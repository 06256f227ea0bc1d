package io.hivejoin.hive;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.text.RowWriter;
import java.util.Arrays;
import java.util.Collections;

/** Sums amounts by key in bounded memory: light keys give way, and their sum is kept. */
final class HeavyKeys {
  private static final int KEPT = 256;
  private static final int CAPACITY = 8192;
  private static final int LONGEST_KEY = 1024;

  private KeyCounts counts = new KeyCounts();

  private long others;

  void add(byte[] text, int start, int length, long amount) {
    if (length > LONGEST_KEY) {
      others += amount;
      return;
    }
    counts.add(text, start, length, amount);
    if (counts.size() == CAPACITY) {
      keepHeaviest();
    }
  }

  private void keepHeaviest() {
    int[] entries = counts.entries();
    long[] sums = Arrays.stream(entries).mapToLong(counts::number).sorted().toArray();
    long least = sums[sums.length - KEPT];
    long ties =
        Arrays.stream(sums, sums.length - KEPT, sums.length).filter(sum -> sum == least).count();
    KeyCounts heaviest = new KeyCounts();
    for (int entry : entries) {
      long sum = counts.number(entry);
      if (sum > least || (sum == least && ties-- > 0)) {
        byte[] key = counts.key(entry);
        heaviest.add(key, 0, key.length, sum);
      } else {
        others += sum;
      }
    }
    counts = heaviest;
  }

  /** Writes a row for each key: the given leading fields, the key, and its sum. */
  void writeRows(byte[] leadingFields, RowWriter rows) {
    if (others != 0 && counts.size() > KEPT) {
      keepHeaviest();
    }
    for (int entry : counts.entries()) {
      byte[] key = counts.key(entry);
      rows.addWritten(leadingFields, 0, leadingFields.length);
      rows.addWritten(key, 0, key.length);
      rows.addRow(Collections.singletonList(String.valueOf(counts.number(entry))));
    }
    if (others != 0) {
      rows.addWritten(leadingFields, 0, leadingFields.length);
      rows.addRow(Arrays.asList("", String.valueOf(others)));
    }
  }
}

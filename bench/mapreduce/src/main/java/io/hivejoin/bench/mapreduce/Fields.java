package io.hivejoin.bench.mapreduce;

import org.apache.hadoop.io.Text;

/** Cuts a tab-separated line as bytes, which spares decoding it. */
final class Fields {
  private Fields() {}

  /** The offset of the next tab, or else the length of the line. */
  static int endOfField(Text line, int start) {
    byte[] bytes = line.getBytes();
    int end = start;
    while (end < line.getLength() && bytes[end] != '\t') {
      end++;
    }
    return end;
  }

  static void splitInTwo(Text line, Text first, Text second) {
    int tab = endOfField(line, 0);
    first.set(line.getBytes(), 0, tab);
    second.set(line.getBytes(), tab + 1, line.getLength() - tab - 1);
  }
}

package io.hivejoin.text;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Reads text eight bytes at a time, the first byte lowest. */
final class Words {
  private byte[] text = new byte[0];
  private ByteBuffer view = ByteBuffer.wrap(text);

  void of(byte[] newText) {
    if (text != newText) {
      text = newText;
      view = ByteBuffer.wrap(newText).order(ByteOrder.LITTLE_ENDIAN);
    }
  }

  /** Returns the bytes from {@code at} on, with zeros for those from {@code end} on. */
  long at(int at, int end) {
    if (at + 8 <= text.length) {
      return view.getLong(at) & (-1L >>> (64 - Math.min(8, end - at) * 8));
    }
    long word = 0;
    for (int i = at; i < end; i++) {
      word |= (text[i] & 0xFFL) << ((i - at) * 8);
    }
    return word;
  }

  long at(int at) {
    return view.getLong(at);
  }
}

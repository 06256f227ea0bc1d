package io.hivejoin.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Stands for {@code Words.java} in the UDF jar, since Java 8 has no VarHandle. */
public final class Words {
  private Words() {}

  public static long get(byte[] text, int at) {
    return ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN).getLong(at);
  }

  public static void put(byte[] text, int at, long word) {
    ByteBuffer.wrap(text).order(ByteOrder.LITTLE_ENDIAN).putLong(at, word);
  }
}

package io.hivejoin.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Reads and writes eight bytes at once, the first byte lowest. The UDF jar has a slower twin. */
public final class Words {
  private static final VarHandle VIEW =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long get(byte[] text, int at) {
    return (long) VIEW.get(text, at);
  }

  public static void put(byte[] text, int at, long word) {
    VIEW.set(text, at, word);
  }
}

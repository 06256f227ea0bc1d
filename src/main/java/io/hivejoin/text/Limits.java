package io.hivejoin.text;

import java.io.IOException;

/** The sizes past which an input is refused. */
public final class Limits {
  public static final int RECORD_BYTES = 16 << 20;
  public static final int COLUMNS = 4096;

  public static final String TOO_LONG =
      "a record is longer than the limit of 16 MiB (is a quote never closed, or is this not a text file?)";
  public static final String TOO_WIDE = "a record has more fields than the limit of 4,096 columns";

  private Limits() {}

  /** A record past a limit. It stops the run even where bad records are set aside. */
  public static final class Exceeded extends IOException {
    private static final long serialVersionUID = 1L;
    private final long position;

    Exceeded(String message, long position) {
      super(message);
      this.position = position;
    }

    public long position() {
      return position;
    }
  }
}

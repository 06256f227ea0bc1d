package io.hivejoin.text.value;

/** A value, and where its record starts. */
public final class Example {
  private final String value;
  private final int file;
  private final long position;

  Example(String value, int file, long position) {
    this.value = value;
    this.file = file;
    this.position = position;
  }

  public String value() {
    return value;
  }

  public int file() {
    return file;
  }

  public long position() {
    return position;
  }
}

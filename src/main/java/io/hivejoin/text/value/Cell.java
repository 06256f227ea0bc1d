package io.hivejoin.text.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.text.Separator;

/** The value that a profile is looking at. */
final class Cell {
  final boolean amongSemicolons;
  private final int file;
  byte[] bytes = {};
  int start;
  int length;
  private long position;

  Cell(int file, Separator separator) {
    this.file = file;
    this.amongSemicolons = separator.equals(Separator.SEMICOLON);
  }

  void set(byte[] newBytes, int newStart, int newLength, long recordPosition) {
    bytes = newBytes;
    start = newStart;
    length = newLength;
    position = recordPosition;
  }

  String text() {
    return new String(bytes, start, length, UTF_8);
  }

  Example example() {
    return new Example(text(), file, position);
  }
}

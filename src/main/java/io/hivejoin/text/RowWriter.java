package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.bytes.Lanes;
import io.hivejoin.bytes.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes rows into a buffer, with quotes wherever reading them back would need them. */
public final class RowWriter {
  private static final long CONTROLS = Lanes.each((byte) ('\r' + 1));
  private static final long QUOTES = Lanes.each((byte) '"');

  private final byte separator;
  private final boolean[] needsQuotes = new boolean[256];
  private byte[] buffer = new byte[256];
  private int length;
  private boolean rowStarted;

  /** Takes one of the usual separators. */
  public RowWriter(Separator separator) {
    this.separator = separator.bytes[0];
    needsQuotes['"'] = needsQuotes['\n'] = needsQuotes['\r'] = true;
    // A separator that wins a tie against ours could be taken for the file's own.
    for (Separator rival : Separator.USUAL.subList(0, Separator.USUAL.indexOf(separator) + 1)) {
      needsQuotes[rival.bytes[0]] = true;
    }
  }

  public void addNull() {
    begin(0);
  }

  public void add(@Nullable String value) {
    if (value == null) {
      addNull();
    } else {
      byte[] bytes = value.getBytes(UTF_8);
      add(bytes, 0, bytes.length);
    }
  }

  /** Adds the value at a place of a record. */
  public void add(Records records, int record, int place) {
    int field = records.field(record, place);
    if (field < 0) {
      addNull();
    } else {
      add(records.fieldBytes(field), records.fieldStart(field), records.fieldLength(field));
    }
  }

  public void add(byte[] value, int start, int size) {
    begin(size);
    byte[] out = buffer;
    int end = start + size;
    long suspects = 0;
    for (int from = start, to = length; from < end; from += 8, to += 8) {
      long word = Lanes.from(value, from);
      suspects |=
          (Lanes.below(word, CONTROLS) | Lanes.equal(word, QUOTES)) & Lanes.first(end - from);
      Words.put(out, to, word);
    }
    if (size == 0
        || wouldLoseAnEdge(value, start, end)
        || ((suspects != 0 || separator != '\t') && holdsSpecialByte(value, start, end))) {
      addQuoted(value, start, size);
    } else {
      length += size;
    }
  }

  private boolean holdsSpecialByte(byte[] value, int start, int end) {
    boolean found = false;
    for (int at = start; at < end; at++) {
      found |= needsQuotes[value[at] & 0xFF];
    }
    return found;
  }

  private static boolean wouldLoseAnEdge(byte[] value, int start, int end) {
    return (value[start] <= ' ' && Blanks.at(value, start, end) > 0)
        || (value[end - 1] <= ' ' && Blanks.before(value, start, end) > 0)
        || (end - start == 2 && value[start] == '\\' && value[start + 1] == 'N');
  }

  private void addQuoted(byte[] value, int start, int size) {
    reserve(size * 2 + 2);
    buffer[length++] = '"';
    for (int i = start; i < start + size; i++) {
      if (value[i] == '"') {
        buffer[length++] = '"';
      }
      buffer[length++] = value[i];
    }
    buffer[length++] = '"';
  }

  /** Adds one or more fields that a writer with the same separator has written. */
  public void addWritten(byte[] fields, int start, int size) {
    begin(size);
    System.arraycopy(fields, start, buffer, length, size);
    length += size;
  }

  public void addRow(List<? extends @Nullable String> values) {
    for (String value : values) {
      add(value);
    }
    endRow();
  }

  public void endRow() {
    reserve(1);
    buffer[length++] = '\n';
    rowStarted = false;
  }

  private void begin(int size) {
    // A value is copied in whole words.
    reserve(size + 1 + Long.BYTES);
    if (rowStarted) {
      buffer[length++] = separator;
    }
    rowStarted = true;
  }

  private void reserve(int size) {
    if (buffer.length - length < size) {
      buffer = Arrays.copyOf(buffer, Math.max(buffer.length * 2, length + size));
    }
  }

  public byte[] bytes() {
    return buffer;
  }

  public int length() {
    return length;
  }

  public void clear() {
    length = 0;
    rowStarted = false;
  }

  /** Writes out and forgets what the buffer holds. */
  public void drainTo(OutputStream out) throws IOException {
    out.write(buffer, 0, length);
    clear();
  }
}

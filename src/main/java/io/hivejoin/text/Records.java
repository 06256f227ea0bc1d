package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some records and their fields, as ranges of one buffer. Only a value with a doubled quote is
 * copied. The next scan overwrites it all.
 */
public final class Records {
  static final int NOT_ASCII = 1;
  static final int ZERO_BYTE = 1 << 1;
  static final int UNCLOSED_QUOTE = 1 << 2;
  static final int TEXT_AFTER_QUOTE = 1 << 3;
  static final int QUOTED_LINE_BREAK = 1 << 4;
  static final int TOO_WIDE = 1 << 5;
  // A field starts with a quote but is not quoted, as in: "Big" Al
  static final int QUOTE_AS_TEXT = 1 << 6;

  /** The length of an empty field. */
  static final int EMPTY = -1;

  /** The length of a field that says {@code \N}. */
  static final int MARKED_NULL = -2;

  private static final int START = 0;
  private static final int END = 1;
  private static final int FIRST_FIELD = 2;
  private static final int WIDTH = 3;
  private static final int FLAGS = 4;
  private static final int STRIDE = 5;

  private byte[] text = new byte[0];
  private long textPosition;
  private int[] records = new int[STRIDE * 4];
  private int size;
  // A start below zero is the complement of a start in `unquoted`.
  private int[] starts = new int[16];
  private int[] lengths = new int[16];
  private int fieldCount;
  private byte[] unquoted = new byte[0];
  private int unquotedLength;
  // False only if no record has a letter, and so none has a word for NULL.
  boolean mayHaveLetters;
  private int firstConstant;
  private int constantCount;

  /**
   * Forgets all records. The next ones lie in {@code text}, which starts at a position in a file.
   */
  public void reset(byte[] text, long position) {
    this.text = text;
    textPosition = position;
    size = 0;
    fieldCount = 0;
    unquotedLength = 0;
    constantCount = 0;
    mayHaveLetters = false;
  }

  public int size() {
    return size;
  }

  public byte[] text() {
    return text;
  }

  public int start(int record) {
    return records[record * STRIDE + START];
  }

  /** Returns the length of a record, without its line end. */
  public int length(int record) {
    return records[record * STRIDE + END] - start(record);
  }

  /** Returns the offset of a record in the UTF-8 text of its file. */
  public long position(int record) {
    return textPosition + start(record);
  }

  public int width(int record) {
    return records[record * STRIDE + WIDTH];
  }

  /** Returns whether a quote was open at a line break, so that lines are not records. */
  public boolean crossesLines(int record) {
    return (flags(record) & QUOTED_LINE_BREAK) != 0;
  }

  /** Returns whether text follows a quote that closes several fields or lines. */
  public boolean isMisquoted(int record) {
    return (flags(record) & TEXT_AFTER_QUOTE) != 0;
  }

  public boolean isTooWide(int record) {
    return (flags(record) & TOO_WIDE) != 0;
  }

  /** Returns the handle of the value at a place (from 0) of a record, or -1 if it is NULL. */
  public int field(int record, int place) {
    if (place < 0 || place >= width(record)) {
      return place < Layout.NOWHERE ? constantAt(place) : -1;
    }
    int field = records[record * STRIDE + FIRST_FIELD] + place;
    return lengths[field] < 0 ? -1 : field;
  }

  private int constantAt(int place) {
    int constant = Layout.NOWHERE - 1 - place;
    return constant < constantCount && lengths[firstConstant + constant] >= 0
        ? firstConstant + constant
        : -1;
  }

  /** Makes the value with this handle NULL. */
  public void setNull(int field) {
    lengths[field] = MARKED_NULL;
  }

  public byte[] fieldBytes(int field) {
    return starts[field] < 0 ? unquoted : text;
  }

  public int fieldStart(int field) {
    return starts[field] < 0 ? ~starts[field] : starts[field];
  }

  public int fieldLength(int field) {
    return lengths[field];
  }

  public boolean holds(int field, byte[] value) {
    return lengths[field] == value.length
        && equal(value, fieldBytes(field), fieldStart(field), value.length);
  }

  public @Nullable String value(int record, int place) {
    int field = field(record, place);
    return field < 0
        ? null
        : new String(fieldBytes(field), fieldStart(field), fieldLength(field), UTF_8);
  }

  public List<@Nullable String> values(int record) {
    List<@Nullable String> values = new ArrayList<>();
    for (int place = 0; place < width(record); place++) {
      values.add(value(record, place));
    }
    return values;
  }

  public byte[] recordBytes(int record) {
    return Arrays.copyOfRange(text, start(record), start(record) + length(record));
  }

  public String recordText(int record) {
    return new String(text, start(record), length(record), UTF_8);
  }

  /** Moves a record to a lower index, over one that is to be dropped. */
  public void move(int from, int to) {
    System.arraycopy(records, from * STRIDE, records, to * STRIDE, STRIDE);
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  int flags(int record) {
    return records[record * STRIDE + FLAGS];
  }

  /** Returns the width of a record without its trailing empty fields. */
  public int filledWidth(int record) {
    int first = records[record * STRIDE + FIRST_FIELD];
    int width = width(record);
    while (width > 0 && lengths[first + width - 1] == EMPTY) {
      width--;
    }
    return width;
  }

  static boolean equal(byte[] word, byte[] text, int start, int length) {
    boolean equal = word.length == length;
    for (int at = 0; equal && at < length; at++) {
      equal = word[at] == text[start + at];
    }
    return equal;
  }

  public int fieldCount() {
    return fieldCount;
  }

  public void truncateFields(int count) {
    fieldCount = count;
  }

  void addField(int start, int length) {
    if (fieldCount == starts.length) {
      starts = Arrays.copyOf(starts, fieldCount * 2);
      lengths = Arrays.copyOf(lengths, fieldCount * 2);
    }
    starts[fieldCount] = start;
    lengths[fieldCount++] = length;
  }

  /** Adds the text between two quotes, without the first byte of each escape. */
  void addUnquotedField(int from, int to, boolean backslashes) {
    int start = reserveUnquoted(to - from);
    for (int at = from; at < to; at++) {
      if (text[at] == '"' || (backslashes && isBackslashEscape(text, at, to))) {
        at++;
      }
      unquoted[unquotedLength++] = text[at];
    }
    addField(~start, unquotedLength - start);
  }

  static boolean isBackslashEscape(byte[] text, int at, int limit) {
    return text[at] == '\\' && at + 1 < limit && (text[at + 1] == '"' || text[at + 1] == '\\');
  }

  /** Adds the values that all records share. An empty one is NULL. */
  void addConstants(byte[][] values) {
    firstConstant = fieldCount;
    constantCount = values.length;
    for (byte[] value : values) {
      int start = reserveUnquoted(value.length);
      System.arraycopy(value, 0, unquoted, start, value.length);
      unquotedLength += value.length;
      addField(~start, value.length == 0 ? EMPTY : value.length);
    }
  }

  private int reserveUnquoted(int length) {
    if (unquoted.length - unquotedLength < length) {
      unquoted = Arrays.copyOf(unquoted, Math.max(unquoted.length * 2, unquotedLength + length));
    }
    return unquotedLength;
  }

  void dropOuterFields(int record) {
    records[record * STRIDE + FIRST_FIELD]++;
    records[record * STRIDE + WIDTH] -= 2;
  }

  /** Gives a record other fields, by their handles; -1 is an empty one. */
  void replaceFields(int record, int[] fields) {
    records[record * STRIDE + FIRST_FIELD] = fieldCount;
    records[record * STRIDE + WIDTH] = fields.length;
    for (int field : fields) {
      addField(field < 0 ? 0 : starts[field], field < 0 ? EMPTY : lengths[field]);
    }
  }

  void makeEmptyFieldsText(int record) {
    int first = records[record * STRIDE + FIRST_FIELD];
    for (int field = first; field < first + width(record); field++) {
      lengths[field] = lengths[field] == EMPTY ? 0 : lengths[field];
    }
  }

  /**
   * Leaves two of the fields from {@code first} on: the first or last, and a range for the rest.
   */
  void mergeFields(int first, int mergedPlace, int start, int end) {
    if (mergedPlace == 0) {
      starts[first + 1] = starts[fieldCount - 1];
      lengths[first + 1] = lengths[fieldCount - 1];
    }
    starts[first + mergedPlace] = start;
    lengths[first + mergedPlace] = end - start;
    fieldCount = first + 2;
  }

  void addRecord(int start, int end, int firstField, int flags) {
    int at = size++ * STRIDE;
    if (at == records.length) {
      records = Arrays.copyOf(records, at * 2);
    }
    records[at + START] = start;
    records[at + END] = end;
    records[at + FIRST_FIELD] = firstField;
    records[at + WIDTH] = fieldCount - firstField;
    records[at + FLAGS] = flags;
  }
}

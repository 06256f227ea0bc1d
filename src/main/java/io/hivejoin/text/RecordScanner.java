package io.hivejoin.text;

import io.hivejoin.bytes.Lanes;
import io.hivejoin.bytes.Words;
import java.util.Arrays;

/** Finds the end of a record and its fields in one pass. It alone knows quotes and blanks. */
public final class RecordScanner {
  /** What {@link #scan} returns when the record may go on past the bytes at hand. */
  public static final int INCOMPLETE = -1;

  private static final int NOT_QUOTED = -2;

  private final byte[] separator;
  private final boolean blanksSeparate;
  private final boolean keepsEmptyText;
  private final Quotes quotes;
  private final byte quote;
  private final int absorbingPlace;
  private final int maxWidth;
  // The bytes that need a second look inside a field.
  private final boolean[] stops = new boolean[256];
  // The same for eight bytes at once: those below a bound, the separator's first, and maybe
  // non-ASCII.
  private final long stopsBelow;
  private final long stopsAt;
  private final long stopsHigh;

  private int flags;

  public RecordScanner(Layout layout) {
    separator = layout.separator().bytes;
    blanksSeparate = layout.separator().isBlanks();
    keepsEmptyText = layout.emptyText != Layout.EmptyText.NOTHING;
    quotes = layout.quotes;
    quote = (byte) (quotes == Quotes.SINGLE ? '\'' : '"');
    absorbingPlace = layout.absorbingPlace;
    maxWidth = layout.exact ? Integer.MAX_VALUE : Limits.COLUMNS;
    Arrays.fill(stops, 0x80, 0x100, true);
    stops[0] = stops['\n'] = stops['\r'] = true;
    stops[' '] = stops['\t'] = blanksSeparate;
    if (separator.length > 0) {
      stops[separator[0] & 0xFF] = true;
    }
    stopsBelow = Lanes.each((byte) ((blanksSeparate ? ' ' : '\r') + 1));
    stopsAt = separator.length > 0 ? Lanes.each(separator[0]) : 0;
    stopsHigh = blanksSeparate ? Lanes.MARKS : 0;
  }

  /**
   * Adds the record that starts at {@code from} in the text of {@code out}.
   *
   * @param atEnd whether the input ends at {@code limit}
   * @return where the next record starts, or {@link #INCOMPLETE} with nothing added
   */
  public int scan(Records out, int from, int limit, boolean atEnd) {
    byte[] text = out.text();

    int firstField = out.fieldCount();
    flags = 0;
    int end =
        blanksSeparate ? scanWords(out, from, limit, atEnd) : scanFields(out, from, limit, atEnd);
    // A CR as the last byte at hand may be the first half of a CRLF.
    if (end == INCOMPLETE
        || (!atEnd && (end == limit || (end + 1 == limit && text[end] == '\r')))) {
      out.truncateFields(firstField);
      return INCOMPLETE;
    }
    out.addRecord(from, end, firstField, flags);
    out.mayHaveLetters = true;
    if (end == limit) {
      return limit;
    }
    return text[end] == '\r' && end + 1 < limit && text[end + 1] == '\n' ? end + 2 : end + 1;
  }

  private int scanFields(Records out, int from, int limit, boolean atEnd) {
    byte[] text = out.text();
    int firstField = out.fieldCount();
    int at = from;
    while (true) {
      at = scanField(out, at, limit, atEnd);
      if (at == INCOMPLETE) {
        return at;
      }
      limitWidth(out, firstField);
      if (endsLine(text, at, limit)) {
        return at;
      }
      at += separator.length;
    }
  }

  private int scanWords(Records out, int from, int limit, boolean atEnd) {
    byte[] text = out.text();
    int firstField = out.fieldCount();
    int at = skipBlanks(text, from, limit);
    int firstStart = at;
    int secondStart = at;
    int previousEnd = at;
    int lastEnd = at;
    for (int count = 0; !endsLine(text, at, limit); count++) {
      secondStart = count == 1 ? at : secondStart;
      previousEnd = lastEnd;
      lastEnd = scanField(out, at, limit, atEnd);
      if (lastEnd == INCOMPLETE) {
        return INCOMPLETE;
      }
      if (absorbingPlace >= 0 && count >= 2) {
        boolean first = absorbingPlace == 0;
        out.mergeFields(
            firstField,
            absorbingPlace,
            first ? firstStart : secondStart,
            first ? previousEnd : lastEnd);
      }
      limitWidth(out, firstField);
      at = skipBlanks(text, lastEnd, limit);
    }
    return at;
  }

  private void limitWidth(Records out, int firstField) {
    if (out.fieldCount() - firstField > maxWidth) {
      flags |= Records.TOO_WIDE;
      out.truncateFields(firstField + maxWidth);
    }
  }

  /** Adds one field, and returns where the separator or line end after it stands. */
  private int scanField(Records out, int from, int limit, boolean atEnd) {
    byte[] text = out.text();
    int start = from;
    // Quotes and the first bytes of all blanks sort at or below a quote as signed bytes.
    if (start < limit && text[start] <= quote) {
      start = skipBlanks(text, start, limit);
      if (start < limit && text[start] == quote && quotes != Quotes.NONE) {
        int end = scanQuoted(out, start, limit, atEnd);
        if (end != NOT_QUOTED) {
          return end;
        }
      }
    }
    int end = endOfUnquoted(text, start, limit);
    int trimmed = end;
    while (trimmed > start && text[trimmed - 1] <= ' ') {
      int blank = Blanks.before(text, start, trimmed);
      if (blank == 0) {
        break;
      }
      trimmed -= blank;
    }
    int length = trimmed - start;
    if (length == 0) {
      length = Records.EMPTY;
    } else if (length == 2 && text[start] == '\\' && text[start + 1] == 'N') {
      length = Records.MARKED_NULL;
    }
    out.addField(start, length);
    return end;
  }

  private int endOfUnquoted(byte[] text, int from, int limit) {
    for (int at = skipPlain(text, from, limit); at < limit; at = skipPlain(text, at + 1, limit)) {
      byte next = text[at];
      if (separates(text, at, limit) || next == '\n' || next == '\r') {
        return at;
      }
      note(next);
    }
    return limit;
  }

  /** Skips bytes that surely do not end an unquoted field. */
  private int skipPlain(byte[] text, int from, int limit) {
    int at = from;
    for (; at + 8 <= limit; at += 8) {
      long word = Words.get(text, at);
      long found = Lanes.below(word, stopsBelow) | Lanes.equal(word, stopsAt) | (word & stopsHigh);
      if ((word & Lanes.MARKS & (found - 1) & ~found) != 0) {
        flags |= Records.NOT_ASCII;
      }
      if (found != 0) {
        return at + (Long.numberOfTrailingZeros(found) >>> 3);
      }
    }
    return at;
  }

  /** Adds a quoted field. A malformed one is flagged and left to be read as unquoted. */
  private int scanQuoted(Records out, int open, int limit, boolean atEnd) {
    byte[] text = out.text();
    boolean escaped = false;
    boolean spansFields = false;
    int at = open + 1;
    for (; at < limit; at++) {
      byte next = text[at];
      if (next == quote && quotes == Quotes.SINGLE) {
        if (endsLine(text, at + 1, limit) || separates(text, at + 1, limit)) {
          break;
        }
      } else if (next == quote) {
        if (at + 1 == limit || text[at + 1] != quote) {
          break;
        }
        escaped = true;
        at++;
      } else if (quotes == Quotes.BACKSLASH && Records.isBackslashEscape(text, at, limit)) {
        escaped = true;
        at++;
      } else if (stops[next & 0xFF]) {
        boolean lineBreak = next == '\n' || next == '\r';
        flags |= lineBreak ? Records.QUOTED_LINE_BREAK : 0;
        spansFields |= lineBreak || separates(text, at, limit);
        note(next);
      }
    }
    int end = at == limit ? limit : blanksSeparate ? at + 1 : skipBlanks(text, at + 1, limit);
    // What follows the quote may be a separator or a blank whose last bytes are still to come.
    if (!atEnd
        && (end == limit
            || (!endsLine(text, end, limit) && end + Math.max(3, separator.length) > limit))) {
      return INCOMPLETE;
    }
    if (at == limit) {
      flags |= Records.UNCLOSED_QUOTE;
      return NOT_QUOTED;
    }
    if (!endsLine(text, end, limit) && !separates(text, end, limit)) {
      // "Big" Al is one field however its quotes are read, so it stays as typed.
      flags |= spansFields ? Records.TEXT_AFTER_QUOTE : Records.QUOTE_AS_TEXT;
      return NOT_QUOTED;
    }
    if (escaped) {
      out.addUnquotedField(open + 1, at, quotes == Quotes.BACKSLASH);
    } else {
      out.addField(open + 1, at == open + 1 && !keepsEmptyText ? Records.EMPTY : at - open - 1);
    }
    return end;
  }

  private void note(byte inField) {
    flags |= inField < 0 ? Records.NOT_ASCII : inField == 0 ? Records.ZERO_BYTE : 0;
  }

  private int skipBlanks(byte[] text, int from, int limit) {
    int at = from;
    while (at < limit && (blanksSeparate || !separates(text, at, limit))) {
      int blank = Blanks.at(text, at, limit);
      if (blank == 0) {
        break;
      }
      at += blank;
    }
    return at;
  }

  private boolean separates(byte[] text, int at, int limit) {
    if (separator.length == 1) {
      return text[at] == separator[0];
    }
    if (blanksSeparate) {
      return Blanks.at(text, at, limit) > 0;
    }
    if (separator.length == 0 || at + separator.length > limit) {
      return false;
    }
    for (int i = 0; i < separator.length; i++) {
      if (text[at + i] != separator[i]) {
        return false;
      }
    }
    return true;
  }

  private static boolean endsLine(byte[] text, int at, int limit) {
    return at == limit || text[at] == '\n' || text[at] == '\r';
  }
}

package io.hivejoin.text;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Cuts a stream of UTF-8 text into records, a buffer at a time. */
public final class RecordStream implements Closeable {
  private static final int FIRST_BUFFER = 32 << 10;
  private static final int STEADY_BUFFER = 256 << 10;

  private final InputStream in;
  private final RecordScanner scanner;
  private final @Nullable PlainLines plainLines;
  private final FieldRules fieldRules;
  private final Layout layout;
  private final boolean exact;
  private final long end;
  private byte[] buffer = new byte[FIRST_BUFFER];
  private long bufferPosition;
  private int next;
  private int limit;
  private boolean drained;
  private long blankRecords;

  /**
   * Reads the records that start before {@code end}, from a stream that stands at {@code position}.
   */
  public RecordStream(InputStream in, Layout layout, long position, long end) {
    this.in = in;
    this.scanner = new RecordScanner(layout);
    byte[] separator = layout.separator().bytes;
    this.plainLines =
        separator.length == 1 && layout.quotes != Quotes.SINGLE
            ? new PlainLines(separator[0])
            : null;
    this.fieldRules = new FieldRules(layout);
    this.layout = layout;
    this.exact = layout.exact;
    this.bufferPosition = position;
    this.end = end;
  }

  /** Skips past the next line end: the line before it belongs to the previous split. */
  public void skipLine() throws IOException {
    boolean afterCr = false;
    while (next < limit || !drained) {
      if (next == limit) {
        refill();
      } else if (buffer[next] == '\n') {
        next++;
        return;
      } else if (afterCr) {
        return;
      } else {
        afterCr = buffer[next++] == '\r';
      }
    }
  }

  /** Replaces the content of {@code out} with up to {@code most} records; false at the end. */
  public boolean read(Records out, int most) throws IOException {
    out.reset(buffer, bufferPosition);
    while (out.size() < most && position() < end && (next < limit || !drained)) {
      if (readPlainLines(out, most)) {
        continue;
      }
      int after = scanner.scan(out, next, limit, drained);
      if (after != RecordScanner.INCOMPLETE) {
        next = after;
        if (!exact) {
          admitLast(out);
        }
      } else if (out.size() > 0) {
        break;
      } else {
        refill();
        out.reset(buffer, bufferPosition);
      }
    }
    fieldRules.apply(out);
    return out.size() > 0;
  }

  private boolean readPlainLines(Records out, int most) {
    int from = next;
    if (plainLines != null) {
      next = plainLines.scan(out, from, (int) Math.min(limit, end - bufferPosition), most);
    }
    return next > from;
  }

  private void admitLast(Records out) throws Limits.Exceeded {
    int last = out.size() - 1;
    if (out.length(last) > Limits.RECORD_BYTES) {
      throw new Limits.Exceeded(Limits.TOO_LONG, out.position(last));
    }
    if ((out.flags(last) & Records.TOO_WIDE) != 0) {
      throw new Limits.Exceeded(Limits.TOO_WIDE, out.position(last));
    }
    if (out.filledWidth(last) == 0 && !isRowOfNulls(out, last)) {
      out.truncate(last);
      blankRecords++;
    }
  }

  private boolean isRowOfNulls(Records out, int record) {
    return layout.emptyText != Layout.EmptyText.NOTHING
        && (out.width(record) > 1
            || (layout.width == 1
                && layout.drawing != Layout.Drawing.BOX
                && (layout.drawing == Layout.Drawing.NONE || out.length(record) > 0)));
  }

  private void refill() throws IOException {
    int kept = limit - next;
    // The slack lets a record of just the limit be seen with what ends it.
    int largest = exact ? 1 << 30 : Limits.RECORD_BYTES + 64;
    if (kept >= largest) {
      throw new Limits.Exceeded(Limits.TOO_LONG, position());
    }
    boolean grow = kept > buffer.length / 2 || (limit > 0 && buffer.length < STEADY_BUFFER);
    byte[] target = grow ? new byte[(int) Math.min(largest, buffer.length * 2L)] : buffer;
    System.arraycopy(buffer, next, target, 0, kept);
    buffer = target;
    bufferPosition += next;
    next = 0;
    limit = kept + IOUtils.read(in, buffer, kept, buffer.length - kept);
    drained = limit < buffer.length;
  }

  /** Returns the offset of the next record. */
  public long position() {
    return bufferPosition + next;
  }

  /** Returns how many blank lines and all-empty records were skipped. */
  public long blankRecords() {
    return blankRecords;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}

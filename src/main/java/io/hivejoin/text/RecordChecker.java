package io.hivejoin.text;

import com.google.common.base.Utf8;
import org.jspecify.annotations.Nullable;

/** Judges records against their layout. */
public final class RecordChecker {
  public static final String ENCODING_REMEDY =
      "name the file's encoding with --encoding, as in --encoding GBK, windows-1252 or UTF-16LE";
  private static final String QUOTE_REMEDY =
      "put the whole value in quotes and double the quotes inside it, or say --quotes none if quotes are text";
  private static final Fault BACKSLASH =
      new Fault(
          "a backslash stands before a quote inside quotes",
          "say --quotes backslash if it escapes the quote, or else --quotes standard");
  private static final Fault SWALLOWED =
      new Fault(
          "a quoted value holds lines that look like whole records",
          "say --quotes none if they are records, or --quotes standard if they are one value");
  private static final Fault UNCLEAR_CELLS =
      new Fault(
          "the line does not show where the cells of the drawn table end",
          "export the table as CSV");

  private final Layout layout;
  private final Dates dates;
  private final StrayQuotes strayQuotes;

  public RecordChecker(Layout layout) {
    this.layout = layout;
    this.dates = new Dates(layout.datePattern());
    this.strayQuotes = new StrayQuotes(layout);
  }

  /** Returns what is wrong with a record, or null. */
  public @Nullable Fault faultOf(Records records, int record) {
    if (layout.exact) {
      return null;
    }
    Fault fault = records.flags(record) == 0 ? null : inText(records, record);
    if (fault == null && records.width(record) != layout.width) {
      fault = inWidth(records, record);
    }
    for (int i = 0; fault == null && i < layout.datePlaces.length; i++) {
      fault = inDate(records, record, layout.datePlaces[i]);
    }
    return fault;
  }

  /** Returns whether a record is not UTF-8 text. */
  public static boolean isMisencoded(Records records, int record) {
    int flags = records.flags(record);
    return (flags & Records.ZERO_BYTE) != 0
        || ((flags & Records.NOT_ASCII) != 0
            && !Utf8.isWellFormed(records.text(), records.start(record), records.length(record)));
  }

  private @Nullable Fault inText(Records records, int record) {
    int flags = records.flags(record);
    if (isMisencoded(records, record)) {
      return new Fault("not " + layout.encoding.name() + " text", ENCODING_REMEDY);
    }
    int brokenQuote = Records.UNCLOSED_QUOTE | Records.TEXT_AFTER_QUOTE | Records.QUOTE_AS_TEXT;
    if ((flags & brokenQuote) != 0 && mayEscapeQuotes(records, record)) {
      return BACKSLASH;
    }
    if ((flags & Records.UNCLOSED_QUOTE) != 0) {
      return new Fault("a quote opens a field and is never closed", QUOTE_REMEDY);
    }
    if ((flags & Records.TEXT_AFTER_QUOTE) != 0) {
      return new Fault(
          "a quote opens a field, and text follows the quote that would close it", QUOTE_REMEDY);
    }
    if (layout.quotes == Quotes.UNSAID
        && records.crossesLines(record)
        && strayQuotes.swallowRecords(records, record)) {
      return SWALLOWED;
    }
    return (flags & Records.TOO_WIDE) == 0
        ? null
        : new Fault(Limits.TOO_WIDE, "leave out some columns");
  }

  private boolean mayEscapeQuotes(Records records, int record) {
    return layout.quotes == Quotes.UNSAID && StrayQuotes.hasBackslashBeforeQuote(records, record);
  }

  private @Nullable Fault inWidth(Records records, int record) {
    int found = records.width(record);
    if (layout.width > 0
        && (layout.drawing == Layout.Drawing.COLUMNS
            || (layout.drawing != Layout.Drawing.NONE && found > layout.width))) {
      return UNCLEAR_CELLS;
    }
    boolean tooFew = found < layout.requiredWidth && !layout.pads;
    if (!tooFew && (layout.width == 0 || records.filledWidth(record) <= layout.width)) {
      return null;
    }
    if (!tooFew && mayEscapeQuotes(records, record)) {
      return BACKSLASH;
    }
    int expected = Math.max(layout.width, layout.requiredWidth);
    String names = layout.expectedNames().isEmpty() ? "" : " (" + layout.expectedNames() + ")";
    return new Fault(
        "expected "
            + expected
            + (expected == 1 ? " field" : " fields")
            + names
            + ", found "
            + found,
        (tooFew
                ? "add what is missing, or say --pad to fill it with NULLs"
                : "put quotes around a value that holds the separator")
            + ", or name another separator with --separator"
            + (layout.separator.isBlanks() ? " (none, for one value a line)" : ""));
  }

  private @Nullable Fault inDate(Records records, int record, int place) {
    int field = records.field(record, place);
    if (field < 0
        || dates.epochDay(
                records.fieldBytes(field), records.fieldStart(field), records.fieldLength(field))
            != Dates.UNREADABLE) {
      return null;
    }
    return dates.faultOf(String.valueOf(records.value(record, place)));
  }
}

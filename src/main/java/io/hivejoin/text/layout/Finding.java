package io.hivejoin.text.layout;

import com.google.common.collect.Iterables;
import io.hivejoin.text.Layout;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the start of a file told: its layout, and what a user should know about that. */
public final class Finding {
  private final Layout layout;
  private final @Nullable Layout otherReading;
  private final Start start;

  /** What stays of a sample. */
  private static final class Start {
    List<String> names = Collections.emptyList();
    List<String> skipped = Collections.emptyList();
    List<String> headerCells = Collections.emptyList();
    int header = -1;
    boolean guessed;
    boolean empty;
    double bytesPerRecord = 50;
  }

  Finding(Sample sample, int header, Layout layout, List<String> names, boolean guessedHeader) {
    this(layout, null, new Start());
    start.names = names;
    start.skipped = sample.skipped(header);
    start.headerCells = guessedHeader ? sample.cells(header) : start.headerCells;
    start.header = header;
    start.guessed = guessedHeader;
    start.empty = sample.size() == 0;
    start.bytesPerRecord = sample.bytesPerRecord();
  }

  private Finding(Layout layout, @Nullable Layout otherReading, Start start) {
    this.layout = layout;
    this.otherReading = otherReading;
    this.start = start;
  }

  /** Returns what is known of rows that hivejoin wrote, without a look. Their length is a guess. */
  public static Finding ofWrittenRows() {
    return new Finding(Layout.ofWrittenRows(), null, new Start());
  }

  static Finding ofEmptyFile(Sample sample) {
    return new Finding(sample, -1, sample.layout(-1), Collections.emptyList(), false);
  }

  public Layout layout() {
    return layout;
  }

  public Finding withLayout(Layout newLayout) {
    return new Finding(newLayout, otherReading, start);
  }

  Finding orReadAs(@Nullable Layout other) {
    return new Finding(layout, other, start);
  }

  /** Returns what else a file of expected rows may mean, as only its writer knows; or null. */
  public @Nullable Layout otherReading() {
    return otherReading;
  }

  /** Returns the names of the file's columns, and then of those that its folders give. */
  public List<String> names() {
    return start.names;
  }

  /** Returns the lines above the records, as excerpts. The header, if any, is the last. */
  public List<String> skipped() {
    return start.skipped;
  }

  public boolean hasHeader() {
    return start.header >= 0;
  }

  /** Returns the header's record in the sample, or -1. */
  int header() {
    return start.header;
  }

  /** Returns whether the header was told from its look alone. */
  public boolean guessedHeader() {
    return start.guessed;
  }

  /** Returns what a guessed header has in a column of the table; empty for NULL. */
  public String guessedValue(int column) {
    int place = layout.placeOf(column);
    return place < 0 ? "" : Iterables.get(start.headerCells, place, "");
  }

  public boolean isEmpty() {
    return start.empty;
  }

  public double bytesPerRecord() {
    return start.bytesPerRecord;
  }
}

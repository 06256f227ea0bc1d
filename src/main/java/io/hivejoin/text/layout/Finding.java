package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import com.google.common.collect.Iterables;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.Layout;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What the start of a file told: its layout, and what a user should know about that. */
public final class Finding {
  private static final int SHOWN_OF_PREAMBLE = 30;

  private final Layout layout;
  private final @Nullable Layout otherReading;
  private final Start start;

  /** What stays of a sample. */
  private static final class Start {
    List<String> names = Collections.emptyList();
    List<String> skipped = Collections.emptyList();
    List<String> headerCells = Collections.emptyList();
    List<String> preamble = Collections.emptyList();
    int preambleLines;
    int header = -1;
    boolean guessed;
    boolean empty;
    double bytesPerRecord = 50;
  }

  Finding(Sample sample, int header, Layout layout, List<String> names, boolean guessedHeader) {
    this(layout, null, new Start());
    start.names = names;
    List<String> preamble = sample.preamble();
    start.preamble = preamble.stream().limit(SHOWN_OF_PREAMBLE).map(Excerpt::of).collect(toList());
    start.preambleLines = preamble.size();
    start.skipped = IntStream.rangeClosed(0, header).mapToObj(sample::excerpt).collect(toList());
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

  /** Returns the titles and then the header, as excerpts; nothing if there is no header. */
  public List<String> skipped() {
    return start.skipped;
  }

  /** Returns excerpts of the first comments and such lines above the titles. */
  public List<String> preamble() {
    return start.preamble;
  }

  public int preambleLines() {
    return start.preambleLines;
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

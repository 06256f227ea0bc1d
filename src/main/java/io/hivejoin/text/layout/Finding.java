package io.hivejoin.text.layout;

import static java.util.stream.Collectors.toList;

import io.hivejoin.text.Layout;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** What the start of a file told: its layout, and what a user should know about that. */
public final class Finding {
  private final Layout layout;
  private final List<String> names;
  private final List<String> skipped;
  private final boolean guessedHeader;
  private final boolean empty;
  private final double bytesPerRecord;

  Finding(Sample sample, int header, Layout layout, List<String> names, boolean guessedHeader) {
    this(
        layout,
        names,
        IntStream.rangeClosed(0, header).mapToObj(sample::excerpt).collect(toList()),
        guessedHeader,
        sample.size() == 0,
        sample.bytesPerRecord());
  }

  private Finding(
      Layout layout,
      List<String> names,
      List<String> skipped,
      boolean guessedHeader,
      boolean empty,
      double bytesPerRecord) {
    this.layout = layout;
    this.names = names;
    this.skipped = skipped;
    this.guessedHeader = guessedHeader;
    this.empty = empty;
    this.bytesPerRecord = bytesPerRecord;
  }

  /** Returns what is known of rows that hivejoin wrote, without a look. Their length is a guess. */
  public static Finding ofWrittenRows() {
    return new Finding(
        Layout.ofWrittenRows(), Collections.emptyList(), Collections.emptyList(), false, false, 50);
  }

  public Layout layout() {
    return layout;
  }

  /** Returns the names of the file's columns. */
  public List<String> names() {
    return names;
  }

  /** Returns the titles and then the header, as excerpts; nothing if there is no header. */
  public List<String> skipped() {
    return skipped;
  }

  /** Returns whether the header was told from its look alone. */
  public boolean guessedHeader() {
    return guessedHeader;
  }

  public boolean isEmpty() {
    return empty;
  }

  public double bytesPerRecord() {
    return bytesPerRecord;
  }
}

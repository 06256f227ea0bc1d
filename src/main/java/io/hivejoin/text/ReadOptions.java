package io.hivejoin.text;

import com.google.common.base.Splitter;
import io.hivejoin.error.WrongCallException;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user says about an input. Whatever is left unsaid is found from each file's start. */
public final class ReadOptions {
  public static final ReadOptions NONE =
      new ReadOptions(null, null, null, Collections.emptyList(), "");

  public final @Nullable Separator separator;
  public final @Nullable Charset encoding;
  public final @Nullable Boolean header;
  public final List<String> columns;
  public final String dateFormat;

  private ReadOptions(
      @Nullable Separator separator,
      @Nullable Charset encoding,
      @Nullable Boolean header,
      List<String> columns,
      String dateFormat) {
    this.separator = separator;
    this.encoding = encoding;
    this.header = header;
    this.columns = columns;
    this.dateFormat = dateFormat;
  }

  /** Sets the text between fields, or {@code blanks} or {@code none}. */
  public ReadOptions separator(String text) {
    return new ReadOptions(Separator.parse(text), encoding, header, columns, dateFormat);
  }

  public ReadOptions encoding(String name) {
    try {
      return new ReadOptions(separator, Charset.forName(name), header, columns, dateFormat);
    } catch (IllegalArgumentException e) {
      throw new WrongCallException(
          "unknown encoding '"
              + name
              + "'; some known ones are UTF-8, GBK, windows-1252 and UTF-16LE",
          e);
    }
  }

  public ReadOptions header(boolean present) {
    return new ReadOptions(separator, encoding, present, columns, dateFormat);
  }

  /** Chooses the file's columns, by names or positions from 1, separated by commas. */
  public ReadOptions columns(String namesOrPositions) {
    return new ReadOptions(
        separator,
        encoding,
        header,
        Splitter.on(',').trimResults().splitToList(namesOrPositions),
        dateFormat);
  }

  public ReadOptions dateFormat(String pattern) {
    Dates unused = new Dates(pattern);
    return new ReadOptions(separator, encoding, header, columns, pattern);
  }

  /** Returns these options, with {@code general} for whatever they leave unsaid. */
  public ReadOptions over(ReadOptions general) {
    return new ReadOptions(
        separator == null ? general.separator : separator,
        encoding == null ? general.encoding : encoding,
        header == null ? general.header : header,
        columns.isEmpty() ? general.columns : columns,
        dateFormat.isEmpty() ? general.dateFormat : dateFormat);
  }

  public List<String> chosenColumns() {
    return columns;
  }
}

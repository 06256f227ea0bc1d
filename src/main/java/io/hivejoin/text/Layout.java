package io.hivejoin.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import io.hivejoin.error.WrongCallException;
import java.nio.charset.Charset;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;

/**
 * How one file is read: its separator, where its records start, and at which place of a record each
 * column of the table stands. It travels as text, in the {@code layout} column.
 */
public final class Layout {
  private static final String PREFIX = "separator=";

  private Separator separator;
  public Charset encoding = UTF_8;
  public long dataStart;
  public boolean splittable;
  // Zero takes any width.
  public int width;
  public int requiredWidth;
  // The place of each column, or -1 if it is not read. Empty means in order.
  public int[] places = {};
  // Where blanks separate two columns, the one that takes extra words.
  public int absorbingPlace = -1;
  public int[] datePlaces = {};
  public String datePattern = "";
  public String expectedNames = "";
  // Rows that hivejoin wrote: none is skipped or refused, and "" is not NULL.
  boolean exact;

  private Layout(Separator separator) {
    this.separator = separator;
  }

  /** Returns the layout of records of any width, with their columns in order. */
  public static Layout of(Separator separator) {
    return new Layout(separator);
  }

  /** Returns the layout of what a tab-separated {@link RowWriter} wrote. */
  public static Layout ofWrittenRows() {
    Layout layout = new Layout(Separator.TAB);
    layout.exact = true;
    return layout;
  }

  /** Returns whether a text came from {@link #encode}. */
  public static boolean isEncoded(String text) {
    return text.startsWith(PREFIX);
  }

  /** Reads what {@link #encode} wrote, or a bare separator. */
  public static Layout parse(String text) {
    if (!isEncoded(text)) {
      return of(Separator.parse(text));
    }
    Layout layout = of(Separator.TAB);
    for (String entry : Splitter.on('&').split(text)) {
      try {
        layout.set(
            StringUtils.substringBefore(entry, "="),
            StringUtils.substringAfter(entry, "=").replace("%26", "&").replace("%25", "%"));
      } catch (IllegalArgumentException e) {
        throw new WrongCallException("a layout cannot hold '" + entry + "'", e);
      }
    }
    return layout;
  }

  private void set(String key, String value) {
    switch (key) {
      case "separator":
        separator = Separator.parse(value);
        break;
      case "encoding":
        encoding = Charset.forName(value);
        break;
      case "start":
        dataStart = Long.parseLong(value);
        break;
      case "splittable":
        splittable = Boolean.parseBoolean(value);
        break;
      case "width":
        width = Integer.parseInt(value);
        break;
      case "required":
        requiredWidth = Integer.parseInt(value);
        break;
      case "columns":
        places = parsePositions(value);
        break;
      case "absorbing":
        absorbingPlace = Math.min(Integer.parseInt(value), 2) - 1;
        break;
      case "dates":
        datePlaces = parsePositions(value);
        break;
      case "date-format":
        datePattern = value;
        break;
      case "names":
        expectedNames = value;
        break;
      case "exact":
        exact = Boolean.parseBoolean(value);
        break;
      default:
        throw new IllegalArgumentException(key);
    }
  }

  public String encode() {
    StringBuilder text = new StringBuilder(PREFIX).append(escape(separator.name()));
    append(text, "encoding", encoding, UTF_8);
    append(text, "start", dataStart, 0L);
    append(text, "splittable", splittable, false);
    append(text, "width", width, 0);
    append(text, "required", requiredWidth, 0);
    append(text, "columns", positions(places), "");
    append(text, "absorbing", absorbingPlace + 1, 0);
    append(text, "dates", positions(datePlaces), "");
    append(text, "date-format", datePattern, "");
    append(text, "names", expectedNames, "");
    append(text, "exact", exact, false);
    return text.toString();
  }

  private static void append(StringBuilder text, String key, Object value, Object unset) {
    if (!value.equals(unset)) {
      text.append('&').append(key).append('=').append(escape(value.toString()));
    }
  }

  private static String escape(String value) {
    return value.replace("%", "%25").replace("&", "%26");
  }

  /** Reads positions from 1, as in {@code 2,0,1}, into places from 0. Position 0 is no place. */
  public static int[] parsePositions(String positions) {
    return Splitter.on(',').trimResults().omitEmptyStrings().splitToList(positions).stream()
        .mapToInt(position -> Integer.parseInt(position) - 1)
        .toArray();
  }

  /** Writes places as {@link #parsePositions} reads them. */
  public static String positions(int[] places) {
    return Arrays.stream(places).mapToObj(place -> String.valueOf(place + 1)).collect(joining(","));
  }

  /**
   * Returns the layout of this file's columns once a {@link RowWriter} has written them in order.
   */
  public Layout rewritten() {
    Layout layout = ofWrittenRows();
    layout.datePattern = datePattern;
    return layout;
  }

  /** Returns this layout with each column taken from the given place of a record. */
  public Layout withPlaces(int[] newPlaces) {
    Layout layout = parse(encode());
    layout.places = newPlaces.clone();
    return layout;
  }

  /** Returns the place in a record of a column of the table, both from 0; -1 if it is not read. */
  public int placeOf(int column) {
    if (places.length == 0) {
      return column;
    }
    return column >= 0 && column < places.length ? places[column] : -1;
  }

  public int columnCount() {
    return places.length == 0 ? width : places.length;
  }

  public Separator separator() {
    return separator;
  }

  public Charset encoding() {
    return encoding;
  }

  /** Returns the offset of the first record after the titles and the header. */
  public long dataStart() {
    return dataStart;
  }

  /** Returns whether a reader may start at any line, as far as the file's start tells. */
  public boolean splittable() {
    return splittable;
  }

  public String datePattern() {
    return datePattern;
  }

  /** Describes the layout to a user. */
  @Override
  public String toString() {
    return encoding.name()
        + ", "
        + separator
        + (width > 1 ? ", " + width + " columns" : "")
        + (dataStart > 0 ? ", header" : ", no header");
  }
}

package io.hivejoin.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import io.hivejoin.error.WrongCallException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * How one file is read: its separator, where its records start, and at which place of a record each
 * column of the table stands. It travels as text, in the {@code layout} column.
 */
public final class Layout {
  /** The place of a column that a file lacks. */
  public static final int NOWHERE = -1;

  private static final String PREFIX = "separator=";

  /** What stands for an empty string, where an empty field is otherwise NULL. */
  public enum EmptyText {
    NOTHING,
    TWO_QUOTES,
    EMPTY_FIELD
  }

  /** The lines that a program drew around its cells. */
  public enum Drawing {
    NONE,
    RULES,
    BOX,
    /** Blanks align the cells under a rule, which is the first of the drawn lines. */
    COLUMNS
  }

  private final Map<Setting, String> settings;
  final Separator separator;
  final Charset encoding;
  final Quotes quotes;
  final Drawing drawing;
  final EmptyText emptyText;
  // Zero takes any width.
  final int width;
  final int requiredWidth;
  final boolean pads;
  // Rows that hivejoin wrote: none is skipped or refused.
  final boolean exact;
  final int absorbingPlace;
  final int[] datePlaces;
  final int[] numberPlaces;
  private final int[] places;
  private final long dataStart;

  private Layout(Map<Setting, String> settings) {
    this.settings = settings;
    separator = Separator.parse(get(Setting.SEPARATOR));
    encoding = Charset.forName(get(Setting.ENCODING));
    quotes = Quotes.valueOf(get(Setting.QUOTES));
    drawing = Drawing.valueOf(get(Setting.DRAWING));
    exact = Boolean.parseBoolean(get(Setting.EXACT));
    emptyText = exact ? EmptyText.TWO_QUOTES : EmptyText.valueOf(get(Setting.EMPTY));
    width = Integer.parseInt(get(Setting.WIDTH));
    requiredWidth = Integer.parseInt(get(Setting.REQUIRED));
    pads = Boolean.parseBoolean(get(Setting.PAD));
    absorbingPlace = Math.max(0, Math.min(Integer.parseInt(get(Setting.ABSORBING)), 2)) - 1;
    datePlaces = parsePositions(get(Setting.DATES));
    numberPlaces = parsePositions(get(Setting.NUMBERS));
    places = parsePositions(get(Setting.COLUMNS));
    dataStart = Long.parseLong(get(Setting.START));
  }

  /** Returns the layout of records of any width, with their columns in order. */
  public static Layout of(Separator separator) {
    return new Layout(Collections.singletonMap(Setting.SEPARATOR, separator.name()));
  }

  /** Returns the layout of what a tab-separated {@link RowWriter} wrote. */
  public static Layout ofWrittenRows() {
    return of(Separator.TAB).with(Setting.EXACT, true);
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
    try {
      return new Layout(Setting.decode(text));
    } catch (IllegalArgumentException e) {
      throw new WrongCallException("a layout cannot hold '" + Excerpt.of(text) + "'", e);
    }
  }

  public String encode() {
    return Setting.encode(settings);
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

  /** Returns the place of one of the values that all records of the file share, from 0. */
  public static int placeOfConstant(int constant) {
    return NOWHERE - 1 - constant;
  }

  /** Returns the layout of this file's columns once a {@link RowWriter} has written them. */
  public Layout rewritten() {
    return ofWrittenRows().with(Setting.DATE_FORMAT, datePattern());
  }

  /** Takes each column from the given place of a record. */
  public Layout withPlaces(int[] newPlaces) {
    return with(Setting.COLUMNS, positions(newPlaces));
  }

  /** Takes what a user said of quotes, dates, short records and NULLs. */
  public Layout withOptions(ReadOptions options) {
    return withQuotes(options.givenQuotes())
        .with(Setting.DATE_FORMAT, options.givenDateFormat())
        .with(Setting.PAD, options.pads())
        .withNullWords(options.nullWords());
  }

  public Layout withSeparator(Separator other) {
    return with(Setting.SEPARATOR, other.name());
  }

  public Layout withQuotes(Quotes newQuotes) {
    return with(Setting.QUOTES, newQuotes.name());
  }

  /** Takes words that are NULL in any column. */
  public Layout withNullWords(List<String> words) {
    return with(Setting.NULLS, ListText.ITEMS.join(words));
  }

  /** Takes a drawing, and those of its lines that only their exact text tells from cells. */
  public Layout withDrawing(Drawing newDrawing, List<String> drawnLines) {
    return with(Setting.DRAWING, newDrawing.name())
        .with(Setting.DRAWN_LINES, ListText.ITEMS.join(drawnLines));
  }

  /** Takes the offset of a totals row, which is skipped. */
  public Layout withTotalsAt(long position) {
    return with(Setting.TOTALS, position);
  }

  /** Unless nothing stands for an empty string, a record of NULLs is a row too. */
  public Layout withEmptyText(EmptyText spelling) {
    return with(Setting.EMPTY, spelling.name());
  }

  public Layout withStart(Charset newEncoding, long offset, boolean afterHeader) {
    return with(Setting.ENCODING, newEncoding.name())
        .with(Setting.START, offset)
        .with(Setting.HEADER, afterHeader);
  }

  public Layout withSplittable(boolean splittable) {
    return with(Setting.SPLITTABLE, splittable);
  }

  /** Takes the fields that a record may have and must have, and their names for messages. */
  public Layout withWidth(int most, int required, String names) {
    return with(Setting.WIDTH, most).with(Setting.REQUIRED, required).with(Setting.NAMES, names);
  }

  /** Takes the one of two columns that gets the extra words, where blanks separate. */
  public Layout withAbsorbingPlace(int place) {
    return with(Setting.ABSORBING, place + 1);
  }

  /** Takes the places that must hold dates. */
  public Layout withDatePlaces(int[] newPlaces) {
    return with(Setting.DATES, positions(newPlaces));
  }

  /** Takes the places of numbers or dates, among which {@code NA} and its like are NULL. */
  public Layout withNumberPlaces(int[] newPlaces) {
    return with(Setting.NUMBERS, positions(newPlaces));
  }

  /** Takes the fields of a header that is skipped wherever it comes again. */
  public Layout withRepeatedHeader(List<String> fields) {
    return with(Setting.REPEATS, ListText.ITEMS.join(fields));
  }

  /** Takes comments and titles that are skipped wherever they come again. */
  public Layout withTopLines(List<String> lines) {
    return with(Setting.TOP_LINES, ListText.ITEMS.join(lines));
  }

  /** Takes the values for {@link #placeOfConstant}. An empty one is NULL. */
  public Layout withConstants(List<String> values) {
    return with(Setting.CONSTANTS, ListText.ITEMS.join(values));
  }

  public Layout withTypes(List<TypedColumn> columns) {
    return with(
        Setting.TYPES,
        ListText.ITEMS.join(columns.stream().map(TypedColumn::encode).collect(toList())));
  }

  /** Returns the place in a record of a column of the table, both from 0, or {@link #NOWHERE}. */
  public int placeOf(int column) {
    if (column < 0 || places.length == 0) {
      return Math.max(NOWHERE, column);
    }
    return column < places.length ? places[column] : NOWHERE;
  }

  public int columnCount() {
    return places.length == 0 ? width : places.length;
  }

  public Separator separator() {
    return separator;
  }

  public Drawing drawing() {
    return drawing;
  }

  public Charset encoding() {
    return encoding;
  }

  /** Returns the offset of the first record after the comments, the titles and the header. */
  public long dataStart() {
    return dataStart;
  }

  /** Returns whether a reader may start at any line, as far as the file's start tells. */
  public boolean splittable() {
    return Boolean.parseBoolean(get(Setting.SPLITTABLE));
  }

  public String datePattern() {
    return get(Setting.DATE_FORMAT);
  }

  /** Returns the table's columns; none for a table of records. */
  public List<TypedColumn> types() {
    return list(Setting.TYPES).stream().map(TypedColumn::decode).collect(toList());
  }

  String expectedNames() {
    return get(Setting.NAMES);
  }

  List<String> repeatedHeader() {
    return list(Setting.REPEATS);
  }

  List<String> drawnLines() {
    return list(Setting.DRAWN_LINES);
  }

  long totalsAt() {
    return Long.parseLong(get(Setting.TOTALS));
  }

  List<String> topLines() {
    return list(Setting.TOP_LINES);
  }

  List<String> nullWords() {
    return list(Setting.NULLS);
  }

  List<String> constants() {
    return list(Setting.CONSTANTS);
  }

  private List<String> list(Setting setting) {
    return ListText.ITEMS.split(get(setting));
  }

  private String get(Setting setting) {
    return setting.in(settings);
  }

  private Layout with(Setting setting, Object value) {
    if (get(setting).equals(value.toString())) {
      return this;
    }
    Map<Setting, String> changed = new EnumMap<>(settings);
    changed.put(setting, value.toString());
    return new Layout(changed);
  }

  /** Describes the layout to a user. */
  @Override
  public String toString() {
    return encoding.name()
        + ", "
        + (drawing == Drawing.NONE ? separator : "a drawn table")
        + (width > 1 ? ", " + width + " columns" : "")
        + (Boolean.parseBoolean(get(Setting.HEADER)) ? ", header" : ", no header");
  }
}

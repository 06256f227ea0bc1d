package io.hivejoin.text;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import io.hivejoin.error.WrongCallException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What a user says about an input. Whatever is left unsaid is found from each file's start. */
public final class ReadOptions {
  public static final ReadOptions NONE = new ReadOptions(new EnumMap<>(Option.class));

  private enum Option {
    SEPARATOR("separator", "--separator"),
    ENCODING("encoding", "--encoding"),
    HEADER("header", "--header"),
    COLUMNS("pick", "--columns"),
    DATE_FORMAT("date.format", "--date-format"),
    DECIMAL("decimal", "--decimal"),
    QUOTES("quotes", "--quotes"),
    PAD("pad", "--pad"),
    TOTALS("totals", "--totals"),
    NULL("null", "--null");

    private final String property;
    private final String flag;

    Option(String property, String flag) {
      this.property = "hivejoin." + property;
      this.flag = flag;
    }
  }

  private final Map<Option, String> said;

  private ReadOptions(Map<Option, String> said) {
    this.said = said;
  }

  /** Returns the names of the table properties that stand for options. */
  public static List<String> propertyNames() {
    return Arrays.stream(Option.values()).map(option -> option.property).collect(toList());
  }

  /** Reads what {@link #asProperties} gave. Other properties, and empty ones, say nothing. */
  public static ReadOptions ofProperties(Map<String, String> properties) {
    ReadOptions options = NONE;
    for (Option option : Option.values()) {
      String value = properties.getOrDefault(option.property, "");
      options = value.isEmpty() ? options : options.with(option, value);
    }
    return options;
  }

  /** Adds to a message the table properties for the options that it advises. */
  public static String withPropertiesFor(String message) {
    String properties =
        Arrays.stream(Option.values())
            .filter(option -> message.replace("--no-", "--").contains(option.flag))
            .map(option -> option.flag + " is '" + option.property + "'")
            .collect(joining(", "));
    return properties.isEmpty() ? message : message + "\n  in TBLPROPERTIES, " + properties;
  }

  private static String checked(Option option, String value) {
    switch (option) {
      case SEPARATOR:
        return Separator.parse(value).name();
      case ENCODING:
        return charsetOf(value).name();
      case DATE_FORMAT:
        Dates unused = new Dates(value);
        return value;
      case HEADER:
      case PAD:
        return oneOf(option.property, value, "true", "false");
      case DECIMAL:
        return oneOf(option.flag, value, "point", "comma");
      case TOTALS:
        return oneOf(option.flag, value, "skip", "keep");
      case QUOTES:
        return oneOf(option.flag, value, "standard", "none", "backslash");
      default:
        return value;
    }
  }

  private static String oneOf(String name, String value, String... choices) {
    if (!StringUtils.equalsAnyIgnoreCase(value, choices)) {
      throw new WrongCallException(
          name + " takes " + String.join(" or ", choices) + ", not '" + Excerpt.of(value) + "'");
    }
    return value.toLowerCase(Locale.ROOT);
  }

  private static Charset charsetOf(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new WrongCallException(
          "unknown encoding '"
              + name
              + "'; some known ones are UTF-8, GBK, windows-1252 and UTF-16LE",
          e);
    }
  }

  /** Sets the text between fields, or {@code blanks} or {@code none}. */
  public ReadOptions separator(String text) {
    return with(Option.SEPARATOR, text);
  }

  public ReadOptions encoding(String name) {
    return with(Option.ENCODING, name);
  }

  public ReadOptions header(boolean present) {
    return with(Option.HEADER, String.valueOf(present));
  }

  /** Chooses the file's columns, by names or positions from 1, separated by commas. */
  public ReadOptions columns(String namesOrPositions) {
    return with(Option.COLUMNS, namesOrPositions);
  }

  public ReadOptions dateFormat(String pattern) {
    return pattern.isEmpty() ? this : with(Option.DATE_FORMAT, pattern);
  }

  /** Sets what stands before a fraction: {@code point} or {@code comma}. */
  public ReadOptions decimal(String mark) {
    return with(Option.DECIMAL, mark);
  }

  /** Sets how values are quoted: {@code standard}, {@code none} or {@code backslash}. */
  public ReadOptions quotes(String way) {
    return with(Option.QUOTES, way);
  }

  /** Sets whether a record with too few fields is filled with NULLs. */
  public ReadOptions pad(boolean pads) {
    return with(Option.PAD, String.valueOf(pads));
  }

  /** Sets what becomes of a totals row at a file's end: {@code skip} or {@code keep}. */
  public ReadOptions totals(String way) {
    return with(Option.TOTALS, way);
  }

  /** Adds words that are NULL in any column, separated by {@code |}. */
  public ReadOptions nullWord(String words) {
    String earlier = said.get(Option.NULL);
    return with(Option.NULL, earlier == null ? words : earlier + "|" + words);
  }

  /** Returns these options, with {@code general} for whatever they leave unsaid. */
  public ReadOptions over(ReadOptions general) {
    Map<Option, String> both = new EnumMap<>(general.said);
    both.putAll(said);
    return new ReadOptions(both);
  }

  /** Returns the table properties that say the same. */
  public Map<String, String> asProperties() {
    Map<String, String> properties = new LinkedHashMap<>();
    said.forEach((option, value) -> properties.put(option.property, value));
    return properties;
  }

  public @Nullable Separator givenSeparator() {
    return read(Option.SEPARATOR, Separator::parse);
  }

  public @Nullable Charset givenEncoding() {
    return read(Option.ENCODING, Charset::forName);
  }

  public @Nullable DecimalMark givenMark() {
    return read(Option.DECIMAL, mark -> DecimalMark.valueOf(mark.toUpperCase(Locale.ROOT)));
  }

  public boolean settlesTotals() {
    return said.containsKey(Option.TOTALS);
  }

  public boolean skipsTotals() {
    return "skip".equals(said.get(Option.TOTALS));
  }

  public boolean saysHeader() {
    return "true".equals(said.get(Option.HEADER));
  }

  public boolean saysNoHeader() {
    return "false".equals(said.get(Option.HEADER));
  }

  public List<String> chosenColumns() {
    String columns = said.get(Option.COLUMNS);
    return columns == null
        ? Collections.emptyList()
        : Splitter.on(',').trimResults().splitToList(columns);
  }

  public String givenDateFormat() {
    return said.getOrDefault(Option.DATE_FORMAT, "");
  }

  List<String> nullWords() {
    return Splitter.on('|')
        .trimResults()
        .omitEmptyStrings()
        .splitToList(said.getOrDefault(Option.NULL, ""));
  }

  boolean pads() {
    return "true".equals(said.get(Option.PAD));
  }

  Quotes givenQuotes() {
    return Quotes.valueOf(said.getOrDefault(Option.QUOTES, "unsaid").toUpperCase(Locale.ROOT));
  }

  private <T> @Nullable T read(Option option, Function<String, T> parser) {
    String value = said.get(option);
    return value == null ? null : parser.apply(value);
  }

  private ReadOptions with(Option option, String value) {
    Map<Option, String> changed = new EnumMap<>(said);
    changed.put(option, checked(option, value));
    return new ReadOptions(changed);
  }
}

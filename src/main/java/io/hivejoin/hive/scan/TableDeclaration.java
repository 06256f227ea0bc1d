package io.hivejoin.hive.scan;

import static java.util.stream.Collectors.toList;

import com.google.common.base.Splitter;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.ColumnType;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.JobColumn;
import io.hivejoin.text.layout.JobLayoutFinder;
import io.hivejoin.text.layout.LayoutFinder;
import io.hivejoin.text.layout.OpenLayoutFinder;
import io.hivejoin.text.layout.TypedLayoutFinder;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What the columns and the {@code hivejoin.*} properties of a table say about its files. */
public final class TableDeclaration {
  private static final String PREFIX = "hivejoin.";
  private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();
  private static final Pattern UNSET_VARIABLE = Pattern.compile("\\$\\{hivevar:\\w+}");
  private static final List<String> KNOWN =
      Stream.concat(
              Stream.of("columns", "keys", "dates", "dates.if", "unused", "fold", "bad.records")
                  .map(name -> PREFIX + name),
              ReadOptions.propertyNames().stream())
          .collect(toList());

  private final Map<String, String> properties = new HashMap<>();
  private final Map<String, ColumnType> types = new LinkedHashMap<>();
  private final List<JobColumn> columns;
  private final ReadOptions options;
  private final boolean guessesHeader;

  /**
   * Fails on a property that is misspelled, or has no such value.
   *
   * @param columnTypes the names and types of a table of typed columns, in order; empty for a table
   *     of records
   */
  public TableDeclaration(Map<String, String> properties, Map<String, String> columnTypes) {
    columnTypes.forEach((name, type) -> types.put(name, ColumnType.parse(type)));
    properties.forEach(this::take);
    guessesHeader = this.properties.remove(PREFIX + "header", "guess");
    options = ReadOptions.ofProperties(this.properties);
    requireOneOf("fold", types.isEmpty() ? "true|false" : "false");
    requireOneOf("bad.records", types.isEmpty() ? "keep|fail" : "fail");
    columns = findColumns();
  }

  public static boolean knows(String property) {
    return KNOWN.contains(property);
  }

  /** Returns a text without the variables that Hive left in it because they are not set. */
  public static String withoutUnsetVariables(String text) {
    return UNSET_VARIABLE.matcher(text).replaceAll("");
  }

  private void take(String property, String value) {
    if (knows(property)) {
      properties.put(property, withoutUnsetVariables(value));
    } else if (StringUtils.startsWithIgnoreCase(property, PREFIX)) {
      throw new WrongCallException(
          "there is no table property '"
              + Excerpt.of(property)
              + "'; there are "
              + String.join(", ", KNOWN));
    } else if (!types.isEmpty() && property.matches("skip\\.(header|footer)\\.line\\.count")) {
      throw new WrongCallException(
          "Hive's "
              + property
              + " does not apply to this table. Leave it out: a header with the"
              + " columns' names is found, and 'hivejoin.header' = 'true' skips any other");
    }
  }

  private void requireOneOf(String property, String values) {
    if (!get(property).matches("(?i)|" + values)) {
      throw new WrongCallException(
          PREFIX
              + property
              + " of this table takes "
              + values.replace("|", " or ")
              + ", not '"
              + Excerpt.of(get(property))
              + "'");
    }
  }

  /** Returns the declared columns; none if the table takes whatever its files have. */
  public List<JobColumn> columns() {
    return columns;
  }

  private List<JobColumn> findColumns() {
    Map<String, List<String>> synonyms = new LinkedHashMap<>();
    types.keySet().forEach(name -> synonyms.put(identity(name), Collections.singletonList(name)));
    for (String column : list("columns")) {
      List<String> names = Splitter.on('|').trimResults().splitToList(column);
      boolean known = synonyms.put(identity(names.get(0)), names) != null;
      if (known == types.isEmpty()) {
        throw new WrongCallException(
            PREFIX
                + "columns names '"
                + names.get(0)
                + (known ? "' twice" : "', which is not a column of the table"));
      }
    }
    for (String property : Arrays.asList("keys", "dates", "unused")) {
      for (String name : list(property)) {
        if (!synonyms.containsKey(identity(name))) {
          throw new WrongCallException(
              PREFIX
                  + property
                  + " names '"
                  + name
                  + "', which is not "
                  + (types.isEmpty() ? "in hivejoin.columns" : "a column of the table"));
        }
      }
    }
    return synonyms.values().stream()
        .map(names -> new JobColumn(names, useOf(names.get(0))))
        .collect(toList());
  }

  private JobColumn.Use useOf(String name) {
    Predicate<String> lists = property -> list(property).stream().anyMatch(name::equalsIgnoreCase);
    boolean datesRead = !properties.containsKey(PREFIX + "dates.if") || !get("dates.if").isEmpty();
    if (lists.test("unused") || (lists.test("dates") && !datesRead)) {
      return JobColumn.Use.UNUSED;
    }
    if (lists.test("dates")) {
      return JobColumn.Use.DATE;
    }
    return lists.test("keys") ? JobColumn.Use.KEY : JobColumn.Use.VALUE;
  }

  private static String identity(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the rules by which the files' layouts are found. {@code given} wins over the
   * properties.
   */
  public LayoutFinder finder(String input, ReadOptions given) {
    ReadOptions all = given.over(options);
    if (columns.isEmpty()) {
      return new OpenLayoutFinder(Collections.emptyList(), all);
    }
    JobLayoutFinder places = new JobLayoutFinder(input, columns, all, guessesHeader);
    return types.isEmpty() ? places : new TypedLayoutFinder(places, types, all);
  }

  /**
   * Returns whether records that agree in all columns read may come as one row, with their number.
   */
  boolean folds() {
    return Boolean.parseBoolean(get("fold"));
  }

  boolean isTyped() {
    return !types.isEmpty();
  }

  /** Returns whether bad records reach the query, where they would otherwise stop it. */
  boolean keepsBadRecords() {
    return get("bad.records").equalsIgnoreCase("keep");
  }

  private List<String> list(String property) {
    return COMMAS.splitToList(get(property));
  }

  private String get(String property) {
    return properties.getOrDefault(PREFIX + property, "");
  }
}

package io.hivejoin.hive.scan;

import com.google.common.base.Splitter;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.ReadOptions;
import io.hivejoin.text.layout.JobColumn;
import io.hivejoin.text.layout.JobLayoutFinder;
import io.hivejoin.text.layout.LayoutFinder;
import io.hivejoin.text.layout.OpenLayoutFinder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What the {@code hivejoin.*} properties of a table say about its files. */
public final class TableDeclaration {
  private static final String PREFIX = "hivejoin.";
  private static final Splitter COMMAS = Splitter.on(',').trimResults().omitEmptyStrings();
  private static final Pattern UNSET_VARIABLE = Pattern.compile("\\$\\{hivevar:\\w+}");

  private final Function<String, @Nullable String> properties;

  public TableDeclaration(Function<String, @Nullable String> properties) {
    this.properties = properties;
  }

  /** Returns a text without the variables that Hive left in it because they are not set. */
  public static String withoutUnsetVariables(String text) {
    return UNSET_VARIABLE.matcher(text).replaceAll("");
  }

  /** Returns the declared columns; none if the table takes whatever its files have. */
  public List<JobColumn> columns() {
    boolean datesRead = properties.apply(PREFIX + "dates.if") == null || !get("dates.if").isEmpty();
    List<JobColumn> columns = new ArrayList<>();
    for (String column : list("columns")) {
      List<String> names = Splitter.on('|').trimResults().splitToList(column);
      String name = names.get(0);
      JobColumn.Use use = list("keys").contains(name) ? JobColumn.Use.KEY : JobColumn.Use.VALUE;
      if (list("dates").contains(name)) {
        use = datesRead ? JobColumn.Use.DATE : JobColumn.Use.UNUSED;
      }
      columns.add(new JobColumn(names, list("unused").contains(name) ? JobColumn.Use.UNUSED : use));
    }
    for (String property : Arrays.asList("keys", "dates", "unused")) {
      for (String name : list(property)) {
        if (columns.stream().noneMatch(column -> column.name().equals(name))) {
          throw new WrongCallException(
              PREFIX + property + " names '" + name + "', which is not in hivejoin.columns");
        }
      }
    }
    return columns;
  }

  /**
   * Returns the rules by which the files' layouts are found. {@code given} wins over the
   * properties.
   */
  public LayoutFinder finder(String input, ReadOptions given) {
    ReadOptions options = given.over(options());
    List<JobColumn> columns = columns();
    return columns.isEmpty()
        ? new OpenLayoutFinder(Collections.emptyList(), options)
        : new JobLayoutFinder(input, columns, options, get("header").equals("guess"));
  }

  private ReadOptions options() {
    ReadOptions options = ReadOptions.NONE.dateFormat(get("date.format"));
    options = get("separator").isEmpty() ? options : options.separator(get("separator"));
    options = get("encoding").isEmpty() ? options : options.encoding(get("encoding"));
    options = get("pick").isEmpty() ? options : options.columns(get("pick"));
    return get("header").matches("(?i)true|false")
        ? options.header(Boolean.parseBoolean(get("header")))
        : options;
  }

  /**
   * Returns whether records that agree in all columns read may come as one row, with their number.
   */
  public boolean folds() {
    return Boolean.parseBoolean(get("fold"));
  }

  /** Returns whether bad records reach the query, where they would otherwise stop it. */
  public boolean keepsBadRecords() {
    return get("bad.records").equals("keep");
  }

  private List<String> list(String property) {
    return COMMAS.splitToList(get(property));
  }

  private String get(String property) {
    return withoutUnsetVariables(StringUtils.defaultString(properties.apply(PREFIX + property)));
  }
}

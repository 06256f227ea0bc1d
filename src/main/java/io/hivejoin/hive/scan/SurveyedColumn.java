package io.hivejoin.hive.scan;

import io.hivejoin.text.ColumnType;
import io.hivejoin.text.Excerpt;
import io.hivejoin.text.TypedColumn;
import io.hivejoin.text.value.ColumnProfile;
import io.hivejoin.text.value.Example;
import io.hivejoin.text.value.Verdict;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One column of a {@link TableSurvey}. */
public final class SurveyedColumn {
  private final String name;
  private final ColumnProfile profile;
  private final Verdict verdict;
  private final @Nullable ColumnType given;
  // Reads the file again to count lines, so it is asked only for a message.
  private final Function<Example, String> where;

  SurveyedColumn(
      String name,
      ColumnProfile profile,
      @Nullable ColumnType given,
      Function<Example, String> where) {
    this.name = name;
    this.profile = profile;
    this.verdict = profile.verdict();
    this.given = given;
    this.where = where;
  }

  /** Returns the name: in lower case, unique, and legal in Hive between backticks. */
  public String name() {
    return name;
  }

  /** Returns the type as HiveQL spells it. */
  public String type() {
    return columnType().toString();
  }

  /**
   * Says why a column with numbers or dates is text, and which option settles it. Returns null for
   * a column that is typed, holds words or codes, or whose type was given.
   */
  public @Nullable String doubt(String table) {
    String doubt = given == null ? verdict.doubt(table + "." + name) : null;
    Example example = verdict.example();
    return doubt == null || example == null
        ? null
        : where.apply(example)
            + name
            + " is text, as '"
            + Excerpt.of(example.value())
            + "' "
            + doubt;
  }

  /** Returns the value that made the column text, or else its first; null if all are NULL. */
  public @Nullable String exampleWord() {
    Example example = verdict.example() == null ? profile.first() : verdict.example();
    return example == null ? null : example.value();
  }

  SurveyedColumn asText() {
    return new SurveyedColumn(name, profile, ColumnType.STRING, where);
  }

  boolean isTextOfNumbers() {
    return columnType().isText() && profile.holdsNumbersOrDates();
  }

  TypedColumn typed() {
    return profile.as(name, columnType());
  }

  private ColumnType columnType() {
    return given == null ? verdict.type() : given;
  }
}

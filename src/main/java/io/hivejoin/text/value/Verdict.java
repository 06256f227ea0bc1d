package io.hivejoin.text.value;

import io.hivejoin.text.ColumnType;
import org.jspecify.annotations.Nullable;

/** The type that loses nothing of a column's values, and for text, the value that made it so. */
public final class Verdict {
  /** Stands in advice for the table and the column, as {@code --type} takes them. */
  static final String COLUMN = "<column>";

  private final ColumnType type;
  private final @Nullable Example example;
  private final @Nullable String doubt;

  private Verdict(ColumnType type, @Nullable Example example, @Nullable String doubt) {
    this.type = type;
    this.example = example;
    this.doubt = doubt;
  }

  static Verdict of(ColumnType type) {
    return new Verdict(type, null, null);
  }

  static Verdict text(Example example) {
    return new Verdict(ColumnType.STRING, example, null);
  }

  /** Takes what follows the value in a sentence: the cause, and what settles it. */
  static Verdict doubtful(Example example, String doubt) {
    return new Verdict(ColumnType.STRING, example, doubt);
  }

  static String sayType(String type) {
    return "--type '" + COLUMN + "=" + type + "'";
  }

  public ColumnType type() {
    return type;
  }

  public @Nullable Example example() {
    return example;
  }

  /** Says of the example why the column's numbers or dates are text; null if it has none. */
  public @Nullable String doubt(String qualifiedColumn) {
    return doubt == null ? null : doubt.replace(COLUMN, qualifiedColumn);
  }
}

package io.hivejoin.text;

import io.hivejoin.error.WrongCallException;
import java.util.EnumSet;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** One of Hive's primitive types. */
public final class ColumnType {
  public static final int MOST_DIGITS = 38;
  public static final ColumnType STRING = new ColumnType(Kind.STRING, 0, 0);
  public static final ColumnType BIGINT = new ColumnType(Kind.BIGINT, 0, 0);
  public static final ColumnType DATE = new ColumnType(Kind.DATE, 0, 0);

  private static final Pattern SPELLING =
      Pattern.compile(
          "([A-Z]+(?: [A-Z]+){0,4}) ?(?:\\( ?(?:(\\d{1,5}) ?(?:, ?(\\d{1,2}) ?)?|'.*')\\))?");

  /** A type without its sizes. */
  public enum Kind {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    DECIMAL,
    DATE,
    TIMESTAMP,
    TIMESTAMP_WITH_LOCAL_TIME_ZONE,
    STRING,
    VARCHAR,
    CHAR,
    BINARY
  }

  private final Kind kind;
  private final int size;
  private final int scale;

  private ColumnType(Kind kind, int size, int scale) {
    this.kind = kind;
    this.size = size;
    this.scale = scale;
  }

  public static ColumnType decimal(int precision, int scale) {
    return new ColumnType(Kind.DECIMAL, precision, scale);
  }

  /** Reads a type as HiveQL spells it. */
  public static ColumnType parse(String typed) {
    Matcher parts = SPELLING.matcher(StringUtils.normalizeSpace(typed).toUpperCase(Locale.ROOT));
    Kind kind = parts.matches() ? kindOf(parts.group(1)) : null;
    if (kind != null) {
      int size = NumberUtils.toInt(parts.group(2), kind == Kind.DECIMAL ? 10 : 0);
      int scale = NumberUtils.toInt(parts.group(3));
      int most = mostSize(kind);
      if (size <= most && size >= Math.min(1, most) && scale <= (kind == Kind.DECIMAL ? size : 0)) {
        return new ColumnType(kind, size, scale);
      }
    }
    throw new WrongCallException(
        "'"
            + Excerpt.of(typed)
            + "' is not a type that a column of a text file can have;"
            + " some are STRING, BIGINT, DECIMAL(12,2), DOUBLE, BOOLEAN, DATE and TIMESTAMP");
  }

  private static @Nullable Kind kindOf(String name) {
    return EnumUtils.getEnum(
        Kind.class,
        name.replaceFirst("^INTEGER$", "INT")
            .replaceFirst("^(NUMERIC|DEC)$", "DECIMAL")
            .replaceFirst("^DOUBLE PRECISION$", "DOUBLE")
            .replace(' ', '_'));
  }

  private static int mostSize(Kind kind) {
    switch (kind) {
      case DECIMAL:
        return MOST_DIGITS;
      case VARCHAR:
        return 65_535;
      case CHAR:
        return 255;
      default:
        return 0;
    }
  }

  public Kind kind() {
    return kind;
  }

  /** Returns the digits of a decimal, or the characters of a {@code CHAR} or {@code VARCHAR}. */
  public int size() {
    return size;
  }

  public int scale() {
    return scale;
  }

  public boolean isNumber() {
    return EnumSet.range(Kind.TINYINT, Kind.DECIMAL).contains(kind);
  }

  /** Returns whether a value is its own bytes. */
  public boolean isText() {
    return EnumSet.range(Kind.STRING, Kind.BINARY).contains(kind);
  }

  /** Spells the type for HiveQL. */
  @Override
  public String toString() {
    return kind.name().replace('_', ' ')
        + (size == 0 ? "" : "(" + size + (kind == Kind.DECIMAL ? "," + scale : "") + ")");
  }
}

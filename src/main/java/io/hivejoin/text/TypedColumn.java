package io.hivejoin.text;

import java.util.Arrays;
import java.util.List;

/** A column of a table, and how one file spells its values. */
public final class TypedColumn {
  private final String name;
  private final ColumnType type;
  private final DecimalMark mark;
  private final String datePattern;

  public TypedColumn(String name, ColumnType type, DecimalMark mark, String datePattern) {
    this.name = name;
    this.type = type;
    this.mark = mark;
    this.datePattern = datePattern;
  }

  static TypedColumn decode(String text) {
    List<String> parts = ListText.PARTS.split(text);
    return new TypedColumn(
        parts.get(0),
        ColumnType.parse(parts.get(1)),
        DecimalMark.valueOf(parts.get(2)),
        parts.get(3));
  }

  String encode() {
    return ListText.PARTS.join(Arrays.asList(name, type.toString(), mark.name(), datePattern));
  }

  public String name() {
    return name;
  }

  public ColumnType type() {
    return type;
  }

  public DecimalMark mark() {
    return mark;
  }

  public String datePattern() {
    return datePattern;
  }
}

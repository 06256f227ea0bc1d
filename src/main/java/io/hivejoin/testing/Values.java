package io.hivejoin.testing;

import java.io.IOException;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.BooleanUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.json.HiveJsonReader;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Reads a text as a value of one of Hive's types, given in lower case. */
final class Values {
  private Values() {}

  static boolean isComplex(String type) {
    return type.contains("<");
  }

  /** Takes JSON for a complex type, and reads it as {@code json_read} will. */
  static boolean fits(String text, String type) {
    if (!isComplex(type)) {
      return of(text, type).isPresent();
    }
    try {
      new HiveJsonReader(
              TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(
                  TypeInfoUtils.getTypeInfoFromTypeString(StringUtils.deleteWhitespace(type))))
          .parseStruct(text);
      return true;
    } catch (IOException | SerDeException | IllegalArgumentException notOfTheType) {
      return false;
    }
  }

  /** Returns nothing where Hive would make a NULL of the text, or round or cut it. */
  static Optional<Object> of(String text, String type) {
    try {
      return Optional.of(read(text, type));
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException notOfTheType) {
      return Optional.empty();
    }
  }

  private static Object read(String text, String type) {
    return switch (StringUtils.substringBefore(type, "(").strip()) {
      case "tinyint" -> Byte.valueOf(text);
      case "smallint" -> Short.valueOf(text);
      case "int", "integer" -> Integer.valueOf(text);
      case "bigint" -> Long.valueOf(text);
      case "float" -> Float.valueOf(text);
      case "double" -> Double.valueOf(text);
      case "decimal", "numeric" -> decimal(text, sizesOf(type));
      case "boolean" -> BooleanUtils.toBoolean(text.toLowerCase(Locale.ROOT), "true", "false");
      case "date" -> LocalDate.parse(text);
      case "timestamp" ->
          text.contains(":")
              ? LocalDateTime.parse(text.replace(' ', 'T'))
              : LocalDate.parse(text).atStartOfDay();
      case "char", "varchar" -> fitting(text, text.codePoints().count(), sizesOf(type).get(0));
      default -> text;
    };
  }

  private static List<Integer> sizesOf(String type) {
    return Stream.of(
            StringUtils.split(
                StringUtils.defaultString(StringUtils.substringBetween(type, "(", ")"), "10"),
                ", "))
        .map(Integer::valueOf)
        .toList();
  }

  private static BigDecimal decimal(String text, List<Integer> sizes) {
    BigDecimal number = new BigDecimal(text).setScale(sizes.size() > 1 ? sizes.get(1) : 0);
    return fitting(number, number.precision(), sizes.get(0));
  }

  private static <T> T fitting(T value, long size, int most) {
    if (size > most) {
      throw new IllegalArgumentException();
    }
    return value;
  }
}

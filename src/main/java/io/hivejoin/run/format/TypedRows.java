package io.hivejoin.run.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOConsumer;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** Rows on their way from one format to another. Values are Hive's standard Java objects. */
public record TypedRows(List<String> names, List<TypeInfo> types, List<TypedRows.Part> parts) {

  /** Some of the rows, which a thread can read apart from the others. Each call reads them anew. */
  public interface Part {
    void forEach(IOConsumer<List<@Nullable Object>> action) throws IOException;

    /** Writes the rows as hivejoin prints them. A format may know a way that makes no objects. */
    default void writeText(List<TypeInfo> types, OutputStream out) throws IOException {
      RowWriter writer = new RowWriter(Separator.TAB);
      List<Function<Object, String>> spellings = types.stream().map(TypedRows::spellingOf).toList();
      forEach(
          row -> {
            for (int column = 0; column < row.size(); column++) {
              Object value = row.get(column);
              writer.add(value == null ? null : spellings.get(column).apply(value));
            }
            writer.endRow();
            writer.drainTo(out);
          });
    }
  }

  public TypedRows(List<String> names, List<TypeInfo> types, Part whole) {
    this(names, types, List.of(whole));
  }

  public void forEach(IOConsumer<List<@Nullable Object>> action) throws IOException {
    for (Part part : parts) {
      part.forEach(action);
    }
  }

  public TypedRows named(List<String> otherNames) {
    return new TypedRows(otherNames, types, parts);
  }

  /** A name that comes again gets a {@code _}, as a reader needs them apart. */
  TypedRows withDistinctNames() {
    Set<String> taken = new HashSet<>();
    return named(names.stream().map(name -> unique(name, taken)).toList());
  }

  private static String unique(String wanted, Set<String> taken) {
    String name = wanted;
    while (name.isEmpty() || !taken.add(name.toLowerCase(Locale.ROOT))) {
      name += "_";
    }
    return name;
  }

  /**
   * Returns whether {@link Part#writeText} loses nothing that a table over that text could hold.
   */
  public boolean fitText() {
    return types.stream()
        .allMatch(
            type ->
                type.getCategory() == ObjectInspector.Category.PRIMITIVE
                    && !type.equals(TypeInfoFactory.binaryTypeInfo));
  }

  /** Its fields are named by their places, as it would fold the case of the real names. */
  StructObjectInspector inspector() {
    return ObjectInspectorFactory.getStandardStructObjectInspector(
        IntStream.range(0, types.size()).mapToObj(column -> "c" + column).toList(),
        types.stream().map(TypeInfoUtils::getStandardJavaObjectInspectorFromTypeInfo).toList());
  }

  public void writeHeader(OutputStream out) throws IOException {
    RowWriter writer = new RowWriter(Separator.TAB);
    names.forEach(name -> addQuoted(name, writer));
    writer.endRow();
    writer.drainTo(out);
  }

  /**
   * Writes out some rows. A string's bytes that are no UTF-8 become U+FFFD, as in a Java string.
   */
  static void drain(RowWriter rows, OutputStream out) throws IOException {
    if (Utf8.isWellFormed(rows.bytes(), 0, rows.length())) {
      rows.drainTo(out);
    } else {
      out.write(new String(rows.bytes(), 0, rows.length(), UTF_8).getBytes(UTF_8));
      rows.clear();
    }
  }

  /** In quotes, no value is taken for a comment or for the rule of a drawn table. */
  static void addQuoted(String value, RowWriter writer) {
    byte[] field = ('"' + value.replace("\"", "\"\"") + '"').getBytes(UTF_8);
    writer.addWritten(field, 0, field.length);
  }

  static Function<Object, String> spellingOf(TypeInfo type) {
    if (type instanceof DecimalTypeInfo decimal) {
      return value -> ((HiveDecimal) value).toFormatString(decimal.scale());
    }
    if (type.getCategory() != ObjectInspector.Category.PRIMITIVE) {
      ObjectInspector inspector = TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(type);
      return value -> SerDeUtils.getJSONString(value, inspector);
    }
    return value -> value instanceof byte[] bytes ? textOf(bytes) : value.toString();
  }

  private static String textOf(byte[] bytes) {
    return Utf8.isWellFormed(bytes)
        ? new String(bytes, UTF_8)
        : "\\x" + HexFormat.of().formatHex(bytes);
  }
}

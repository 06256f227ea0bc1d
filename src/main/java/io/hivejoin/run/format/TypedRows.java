package io.hivejoin.run.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Utf8;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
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
public record TypedRows(List<String> names, List<TypeInfo> types, TypedRows.Source source) {
  /** Reads the rows anew at each call. */
  public interface Source {
    void forEach(IOConsumer<List<@Nullable Object>> action) throws IOException;
  }

  public TypedRows named(List<String> otherNames) {
    return new TypedRows(otherNames, types, source);
  }

  /** Returns whether {@link #writeText} loses nothing that a table over that text could hold. */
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

  /** Writes a header and the rows, as hivejoin prints them. */
  public void writeText(OutputStream out) throws IOException {
    RowWriter writer = new RowWriter(Separator.TAB);
    names.forEach(name -> addQuoted(name, writer));
    writer.endRow();
    writer.drainTo(out);
    List<Function<Object, String>> spellings = types.stream().map(TypedRows::spellingOf).toList();
    source.forEach(
        row -> {
          for (int column = 0; column < row.size(); column++) {
            Object value = row.get(column);
            writer.add(value == null ? null : spellings.get(column).apply(value));
          }
          writer.endRow();
          writer.drainTo(out);
        });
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

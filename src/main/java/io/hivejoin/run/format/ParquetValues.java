package io.hivejoin.run.format;

import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.getListTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.getMapTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.getStructTypeInfo;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads Parquet's records as Hive's values, with their lists, maps and structs. */
final class ParquetValues {

  /** A type, and what takes its nth value from the group around it. */
  record Field(TypeInfo type, BiFunction<Group, Integer, @Nullable Object> reader) {}

  private final ParquetPrimitives primitives;

  ParquetValues(ParquetPrimitives primitives) {
    this.primitives = primitives;
  }

  static List<@Nullable Object> of(List<Field> fields, Group group) {
    List<@Nullable Object> values = new ArrayList<>(fields.size());
    for (Field field : fields) {
      values.add(field.reader.apply(group, 0));
    }
    return values;
  }

  List<Field> fieldsOf(GroupType group) {
    List<Field> fields = new ArrayList<>();
    for (Type type : group.getFields()) {
      int place = fields.size();
      Field value = valueOf(type, place);
      fields.add(
          type.isRepetition(Type.Repetition.REPEATED)
              ? listOf(value, place)
              : new Field(
                  value.type,
                  (row, nth) ->
                      row.getFieldRepetitionCount(place) == 0 ? null : value.reader.apply(row, 0)));
    }
    return fields;
  }

  private static Field listOf(Field element, int place) {
    return new Field(
        getListTypeInfo(element.type),
        (group, unused) -> {
          List<@Nullable Object> elements = new ArrayList<>();
          for (int nth = 0; nth < group.getFieldRepetitionCount(place); nth++) {
            elements.add(element.reader.apply(group, nth));
          }
          return elements;
        });
  }

  private static Field inside(Field inner, int place) {
    return new Field(inner.type, (group, nth) -> inner.reader.apply(group.getGroup(place, nth), 0));
  }

  private Field valueOf(Type type, int place) {
    if (type.isPrimitive()) {
      ParquetPrimitives.Primitive primitive = primitives.of(type.asPrimitiveType());
      return new Field(
          primitive.type(), (group, nth) -> primitive.reader().read(group, place, nth));
    }
    GroupType group = type.asGroupType();
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof ListLogicalTypeAnnotation) {
      Type repeated = group.getType(0);
      // The format's rules for lists from before it had three levels.
      boolean isElement =
          repeated.isPrimitive()
              || repeated.asGroupType().getFieldCount() > 1
              || List.of("array", type.getName() + "_tuple").contains(repeated.getName());
      Field element =
          isElement ? valueOf(repeated, 0) : inside(fieldsOf(repeated.asGroupType()).get(0), 0);
      return inside(listOf(element, 0), place);
    }
    if (meaning instanceof MapLogicalTypeAnnotation
        || meaning instanceof MapKeyValueTypeAnnotation) {
      return inside(mapOf(fieldsOf(group.getType(0).asGroupType())), place);
    }
    List<Field> fields = fieldsOf(group);
    return new Field(
        getStructTypeInfo(
            group.getFields().stream().map(Type::getName).toList(),
            fields.stream().map(Field::type).toList()),
        (outer, nth) -> of(fields, outer.getGroup(place, nth)));
  }

  private static Field mapOf(List<Field> entry) {
    return new Field(
        getMapTypeInfo(entry.get(0).type, entry.get(1).type),
        (group, unused) -> {
          Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
          for (int nth = 0; nth < group.getFieldRepetitionCount(0); nth++) {
            List<@Nullable Object> pair = of(entry, group.getGroup(0, nth));
            map.put(pair.get(0), pair.get(1));
          }
          return map;
        });
  }
}

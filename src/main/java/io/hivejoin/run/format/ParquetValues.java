package io.hivejoin.run.format;

import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.binaryTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.booleanTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.byteTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.dateTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.doubleTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.floatTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.getDecimalTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.getListTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.getMapTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.getStructTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.intTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.longTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.shortTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.stringTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.timestampTypeInfo;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import org.apache.hadoop.hive.common.type.CalendarUtils;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.io.parquet.timestamp.NanoTime;
import org.apache.hadoop.hive.ql.io.parquet.timestamp.NanoTimeUtils;
import org.apache.hadoop.hive.ql.io.parquet.write.DataWritableWriteSupport;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Gives each of Parquet's types the Hive type that loses nothing of it, and reads its values. */
final class ParquetValues {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** A type, and what takes its nth value from the group around it. */
  record Field(TypeInfo type, BiFunction<Group, Integer, @Nullable Object> reader) {}

  // Hive notes in a file how it has shifted its times and dates.
  private final ZoneId writersZone;
  private final boolean hasJulianDates;

  ParquetValues(Map<String, String> notes) {
    writersZone =
        ZoneId.of(
            notes.getOrDefault(DataWritableWriteSupport.WRITER_TIMEZONE, ZoneOffset.UTC.getId()));
    hasJulianDates = "false".equals(notes.get(DataWritableWriteSupport.WRITER_DATE_PROLEPTIC));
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
      return primitiveOf(type.asPrimitiveType(), place);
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

  private Field primitiveOf(PrimitiveType type, int place) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    PrimitiveTypeName stored = type.getPrimitiveTypeName();
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return new Field(
          getDecimalTypeInfo(decimal.getPrecision(), decimal.getScale()),
          (group, nth) ->
              HiveDecimal.create(
                  new BigDecimal(
                      stored == PrimitiveTypeName.INT32 || stored == PrimitiveTypeName.INT64
                          ? BigInteger.valueOf(integerIn(group, stored, place, nth))
                          : new BigInteger(group.getBinary(place, nth).getBytes()),
                      decimal.getScale())));
    }
    return switch (stored) {
      case BOOLEAN -> new Field(booleanTypeInfo, (group, nth) -> group.getBoolean(place, nth));
      case FLOAT -> new Field(floatTypeInfo, (group, nth) -> group.getFloat(place, nth));
      case DOUBLE -> new Field(doubleTypeInfo, (group, nth) -> group.getDouble(place, nth));
      case INT96 ->
          new Field(
              timestampTypeInfo,
              (group, nth) ->
                  NanoTimeUtils.getTimestamp(
                      NanoTime.fromBinary(group.getInt96(place, nth)), writersZone, false));
      case INT32, INT64 -> {
        Integers integers = integersOf(meaning, stored == PrimitiveTypeName.INT64);
        yield new Field(
            integers.type,
            (group, nth) -> integers.value.apply(integerIn(group, stored, place, nth)));
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> bytesOf(meaning, place);
    };
  }

  private static long integerIn(Group group, PrimitiveTypeName stored, int place, int nth) {
    return stored == PrimitiveTypeName.INT64
        ? group.getLong(place, nth)
        : group.getInteger(place, nth);
  }

  /** A type that is stored as integers. */
  private record Integers(TypeInfo type, LongFunction<Object> value) {}

  private Integers integersOf(@Nullable LogicalTypeAnnotation meaning, boolean wide) {
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return new Integers(
          dateTypeInfo,
          day ->
              Date.ofEpochDay(
                  hasJulianDates ? CalendarUtils.convertDateToProleptic((int) day) : (int) day));
    }
    if (meaning instanceof TimestampLogicalTypeAnnotation time) {
      long perSecond = NANOS_PER_SECOND / nanosIn(time.getUnit());
      return new Integers(
          timestampTypeInfo,
          ticks ->
              Timestamp.ofEpochSecond(
                  Math.floorDiv(ticks, perSecond),
                  (int) (Math.floorMod(ticks, perSecond) * nanosIn(time.getUnit()))));
    }
    if (meaning instanceof TimeLogicalTypeAnnotation time) {
      return new Integers(
          stringTypeInfo,
          ticks ->
              DateTimeFormatter.ISO_LOCAL_TIME.format(
                  LocalTime.ofNanoOfDay(ticks * nanosIn(time.getUnit()))));
    }
    int bits =
        meaning instanceof IntLogicalTypeAnnotation integer
            ? integer.getBitWidth()
            : wide ? 64 : 32;
    if (meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()) {
      return wide
          ? new Integers(
              getDecimalTypeInfo(20, 0), value -> HiveDecimal.create(Long.toUnsignedString(value)))
          : new Integers(longTypeInfo, value -> Integer.toUnsignedLong((int) value));
    }
    return switch (bits) {
      case 8 -> new Integers(byteTypeInfo, value -> (byte) value);
      case 16 -> new Integers(shortTypeInfo, value -> (short) value);
      case 32 -> new Integers(intTypeInfo, value -> (int) value);
      default -> new Integers(longTypeInfo, value -> value);
    };
  }

  private static long nanosIn(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000_000;
      case MICROS -> 1000;
      case NANOS -> 1;
    };
  }

  private static Field bytesOf(@Nullable LogicalTypeAnnotation meaning, int place) {
    if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return new Field(
          stringTypeInfo,
          (group, nth) -> {
            ByteBuffer halves = ByteBuffer.wrap(group.getBinary(place, nth).getBytes());
            return new UUID(halves.getLong(), halves.getLong()).toString();
          });
    }
    return meaning instanceof StringLogicalTypeAnnotation
            || meaning instanceof EnumLogicalTypeAnnotation
            || meaning instanceof JsonLogicalTypeAnnotation
        ? new Field(stringTypeInfo, (group, nth) -> group.getString(place, nth))
        : new Field(binaryTypeInfo, (group, nth) -> group.getBinary(place, nth).getBytes());
  }
}

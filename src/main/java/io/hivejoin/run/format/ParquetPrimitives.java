package io.hivejoin.run.format;

import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.binaryTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.booleanTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.byteTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.dateTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.doubleTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.floatTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.getDecimalTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.intTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.longTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.shortTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.stringTypeInfo;
import static org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory.timestampTypeInfo;

import io.hivejoin.hive.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.hive.common.type.CalendarUtils;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.ql.io.parquet.timestamp.NanoTime;
import org.apache.hadoop.hive.ql.io.parquet.timestamp.NanoTimeUtils;
import org.apache.hadoop.hive.ql.io.parquet.write.DataWritableWriteSupport;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Gives each of Parquet's primitive types the Hive type that loses nothing of it. */
final class ParquetPrimitives {
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /**
   * A type, what takes its value from a group and a place in it, and what writes the current value
   * of a column as text.
   */
  record Primitive(TypeInfo type, InGroup reader, BiConsumer<ColumnReader, ValueText> speller) {}

  interface InGroup {
    Object read(Group group, int place, int nth);
  }

  /** A type that is stored as integers. */
  private record Integers(
      TypeInfo type, LongFunction<Object> value, ObjLongConsumer<ValueText> speller) {
    Integers(TypeInfo type, LongFunction<Object> value) {
      this(type, value, (text, stored) -> text.row.add(value.apply(stored).toString()));
    }
  }

  // Hive notes in a file how it has shifted its times and dates.
  private final ZoneId writersZone;
  private final boolean hasJulianDates;

  ParquetPrimitives(Map<String, String> notes) {
    writersZone =
        ZoneId.of(
            notes.getOrDefault(DataWritableWriteSupport.WRITER_TIMEZONE, ZoneOffset.UTC.getId()));
    hasJulianDates = "false".equals(notes.get(DataWritableWriteSupport.WRITER_DATE_PROLEPTIC));
  }

  Primitive of(PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN ->
          new Primitive(
              booleanTypeInfo,
              Group::getBoolean,
              (column, text) -> text.row.add(Boolean.toString(column.getBoolean())));
      case FLOAT ->
          new Primitive(
              floatTypeInfo,
              Group::getFloat,
              (column, text) -> text.row.add(Float.toString(column.getFloat())));
      case DOUBLE ->
          new Primitive(
              doubleTypeInfo,
              Group::getDouble,
              (column, text) -> text.row.add(Double.toString(column.getDouble())));
      case INT96 ->
          new Primitive(
              timestampTypeInfo,
              (group, place, nth) -> timeOf(group.getInt96(place, nth)),
              (column, text) -> {
                Timestamp time = timeOf(column.getBinary());
                text.addTimestamp(time.toEpochSecond(), time.getNanos());
              });
      case INT32 -> {
        Integers narrow = integersOf(meaning, false);
        yield new Primitive(
            narrow.type,
            (group, place, nth) -> narrow.value.apply(group.getInteger(place, nth)),
            (column, text) -> narrow.speller.accept(text, column.getInteger()));
      }
      case INT64 -> {
        Integers wide = integersOf(meaning, true);
        yield new Primitive(
            wide.type,
            (group, place, nth) -> wide.value.apply(group.getLong(place, nth)),
            (column, text) -> wide.speller.accept(text, column.getLong()));
      }
      case BINARY, FIXED_LEN_BYTE_ARRAY -> bytesOf(meaning);
    };
  }

  private Timestamp timeOf(Binary int96) {
    return NanoTimeUtils.getTimestamp(NanoTime.fromBinary(int96), writersZone, false);
  }

  private Integers integersOf(@Nullable LogicalTypeAnnotation meaning, boolean wide) {
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return new Integers(
          getDecimalTypeInfo(decimal.getPrecision(), decimal.getScale()),
          unscaled -> HiveDecimal.create(BigDecimal.valueOf(unscaled, decimal.getScale())),
          (text, unscaled) -> text.addDecimal(unscaled, decimal.getScale()));
    }
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return new Integers(
          dateTypeInfo,
          day -> Date.ofEpochDay(dayOf(day)),
          (text, day) -> text.addDate(dayOf(day)));
    }
    if (meaning instanceof TimestampLogicalTypeAnnotation time) {
      long unit = nanosIn(time.getUnit());
      long perSecond = NANOS_PER_SECOND / unit;
      return new Integers(
          timestampTypeInfo,
          ticks ->
              Timestamp.ofEpochSecond(
                  Math.floorDiv(ticks, perSecond), (int) (Math.floorMod(ticks, perSecond) * unit)),
          (text, ticks) ->
              text.addTimestamp(
                  Math.floorDiv(ticks, perSecond), (int) (Math.floorMod(ticks, perSecond) * unit)));
    }
    if (meaning instanceof TimeLogicalTypeAnnotation time) {
      return new Integers(
          stringTypeInfo,
          ticks ->
              DateTimeFormatter.ISO_LOCAL_TIME.format(
                  LocalTime.ofNanoOfDay(ticks * nanosIn(time.getUnit()))));
    }
    if (meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()) {
      return wide
          ? new Integers(
              getDecimalTypeInfo(20, 0), value -> HiveDecimal.create(Long.toUnsignedString(value)))
          : new Integers(longTypeInfo, value -> Integer.toUnsignedLong((int) value));
    }
    return switch (meaning instanceof IntLogicalTypeAnnotation integer
        ? integer.getBitWidth()
        : wide ? 64 : 32) {
      case 8 -> new Integers(byteTypeInfo, value -> (byte) value, ValueText::addInteger);
      case 16 -> new Integers(shortTypeInfo, value -> (short) value, ValueText::addInteger);
      case 32 -> new Integers(intTypeInfo, value -> (int) value, ValueText::addInteger);
      default -> new Integers(longTypeInfo, value -> value, ValueText::addInteger);
    };
  }

  private int dayOf(long stored) {
    return hasJulianDates ? CalendarUtils.convertDateToProleptic((int) stored) : (int) stored;
  }

  private static long nanosIn(TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> 1_000_000;
      case MICROS -> 1000;
      case NANOS -> 1;
    };
  }

  private static Primitive bytesOf(@Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return decimalOf(decimal);
    }
    if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return ofBytes(
          stringTypeInfo,
          bytes -> {
            ByteBuffer halves = ByteBuffer.wrap(bytes);
            return new UUID(halves.getLong(), halves.getLong()).toString();
          });
    }
    return meaning instanceof StringLogicalTypeAnnotation
            || meaning instanceof EnumLogicalTypeAnnotation
            || meaning instanceof JsonLogicalTypeAnnotation
        ? new Primitive(
            stringTypeInfo,
            Group::getString,
            (column, text) -> {
              byte[] bytes = column.getBinary().getBytesUnsafe();
              text.row.add(bytes, 0, bytes.length);
            })
        : ofBytes(binaryTypeInfo, bytes -> bytes);
  }

  private static Primitive decimalOf(DecimalLogicalTypeAnnotation decimal) {
    int scale = decimal.getScale();
    Primitive any =
        ofBytes(
            getDecimalTypeInfo(decimal.getPrecision(), scale),
            bytes -> HiveDecimal.create(new BigDecimal(new BigInteger(bytes), scale)));
    return HiveDecimalWritable.isPrecisionDecimal64(decimal.getPrecision())
        ? new Primitive(
            any.type,
            any.reader,
            (column, text) ->
                text.addDecimal(
                    new BigInteger(column.getBinary().getBytes()).longValueExact(), scale))
        : any;
  }

  private static Primitive ofBytes(TypeInfo type, Function<byte[], Object> value) {
    Function<Object, String> spelling = TypedRows.spellingOf(type);
    return new Primitive(
        type,
        (group, place, nth) -> value.apply(group.getBinary(place, nth).getBytes()),
        (column, text) -> text.row.add(spelling.apply(value.apply(column.getBinary().getBytes()))));
  }
}

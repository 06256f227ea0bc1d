package io.hivejoin.hive;

import static java.util.Objects.requireNonNull;

import io.hivejoin.hive.scan.RecordBatch;
import io.hivejoin.hive.scan.RecordText;
import io.hivejoin.hive.scan.TypedVectors;
import io.hivejoin.text.Records;
import io.hivejoin.text.value.ColumnValues;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.AbstractList;
import org.apache.hadoop.hive.common.type.HiveChar;
import org.apache.hadoop.hive.common.type.HiveVarchar;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.common.type.TimestampTZ;
import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DateWritableV2;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;
import org.apache.hadoop.hive.serde2.io.TimestampLocalTZWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritableV2;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** One record's values as Hive's writables, each made only when a query asks for it. */
final class TypedRow extends AbstractList<@Nullable Object> {
  private final int size;
  private final ZoneId local;
  private @Nullable RecordBatch batch;
  private int record;

  /** Takes the zone of the times that need one and give none. */
  TypedRow(int size, ZoneId local) {
    this.size = size;
    this.local = local;
  }

  TypedRow of(RecordText text) {
    batch = text.batch();
    record = text.index();
    return this;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public @Nullable Object get(int index) {
    Records records = requireNonNull(batch).records();
    ColumnValues column = batch.values().column(index);
    int field = column.field(records, record);
    if (field < 0) {
      return null;
    }
    if (!column.type().isText()) {
      return ofNumber(column, column.numbers()[record]);
    }
    Text text = new Text();
    text.set(records.fieldBytes(field), records.fieldStart(field), records.fieldLength(field));
    switch (column.type().kind()) {
      case VARCHAR:
        return new HiveVarcharWritable(new HiveVarchar(text.toString(), column.type().size()));
      case CHAR:
        return new HiveCharWritable(new HiveChar(text.toString(), column.type().size()));
      case BINARY:
        return new BytesWritable(text.copyBytes());
      default:
        return text;
    }
  }

  private Object ofNumber(ColumnValues column, long number) {
    switch (column.type().kind()) {
      case BOOLEAN:
        return new BooleanWritable(number != 0);
      case TINYINT:
        return new ByteWritable((byte) number);
      case SMALLINT:
        return new ShortWritable((short) number);
      case INT:
        return new IntWritable((int) number);
      case FLOAT:
        return new FloatWritable((float) Double.longBitsToDouble(number));
      case DOUBLE:
        return new DoubleWritable(Double.longBitsToDouble(number));
      case DECIMAL:
        HiveDecimalWritable decimal = new HiveDecimalWritable();
        TypedVectors.setDecimal(decimal, column, record);
        return decimal;
      case DATE:
        return new DateWritableV2((int) number);
      case TIMESTAMP:
        return new TimestampWritableV2(Timestamp.ofEpochSecond(number, column.nanos(record)));
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE:
        ZoneId given = column.offset(record);
        return new TimestampLocalTZWritable(
            new TimestampTZ(
                LocalDateTime.ofEpochSecond(number, column.nanos(record), ZoneOffset.UTC)
                    .atZone(given == null ? local : given)
                    .withZoneSameInstant(local)));
      default:
        return new LongWritable(number);
    }
  }
}

package io.hivejoin.hive;

import io.hivejoin.text.RowWriter;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.Decimal64ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Writes the values in Hive's vectors as the text that hivejoin prints. */
public final class VectorText {
  private static final Set<PrimitiveCategory> SPELLED =
      EnumSet.of(
          PrimitiveCategory.STRING,
          PrimitiveCategory.BOOLEAN,
          PrimitiveCategory.BYTE,
          PrimitiveCategory.SHORT,
          PrimitiveCategory.INT,
          PrimitiveCategory.LONG,
          PrimitiveCategory.FLOAT,
          PrimitiveCategory.DOUBLE,
          PrimitiveCategory.DECIMAL,
          PrimitiveCategory.DATE,
          PrimitiveCategory.TIMESTAMP);

  private final PrimitiveTypeInfo[] types;
  private final PrimitiveCategory[] categories;
  private final boolean prewritten;
  private final RowWriter row;
  private final ValueText values;
  private final HiveDecimalWritable decimal = new HiveDecimalWritable();
  private final byte[] digits = new byte[HiveDecimal.SCRATCH_BUFFER_LEN_TO_BYTES];

  /** With {@code prewritten}, each string holds fields that are written already. */
  public VectorText(List<TypeInfo> types, boolean prewritten, RowWriter row) {
    this.types = types.toArray(new PrimitiveTypeInfo[0]);
    this.prewritten = prewritten;
    this.row = row;
    categories =
        Arrays.stream(this.types)
            .map(PrimitiveTypeInfo::getPrimitiveCategory)
            .toArray(PrimitiveCategory[]::new);
    values = new ValueText(row);
  }

  public static boolean spells(List<TypeInfo> types) {
    return types.stream()
        .allMatch(
            type ->
                type instanceof PrimitiveTypeInfo
                    && SPELLED.contains(((PrimitiveTypeInfo) type).getPrimitiveCategory()));
  }

  /** Adds the value of a column at an index of its vector. */
  public void add(int column, ColumnVector vector, int index) {
    int at = vector.isRepeating ? 0 : index;
    if (!vector.noNulls && vector.isNull[at]) {
      row.addNull();
    } else if (categories[column] != PrimitiveCategory.STRING) {
      addOther(column, vector, at);
    } else {
      BytesColumnVector texts = (BytesColumnVector) vector;
      if (prewritten) {
        row.addWritten(texts.vector[at], texts.start[at], texts.length[at]);
      } else {
        row.add(texts.vector[at], texts.start[at], texts.length[at]);
      }
    }
  }

  private void addOther(int column, ColumnVector vector, int at) {
    switch (categories[column]) {
      case DECIMAL:
        addDecimal((DecimalTypeInfo) types[column], vector, at);
        break;
      case FLOAT:
        row.add(Float.toString((float) ((DoubleColumnVector) vector).vector[at]));
        break;
      case DOUBLE:
        row.add(Double.toString(((DoubleColumnVector) vector).vector[at]));
        break;
      case TIMESTAMP:
        TimestampColumnVector times = (TimestampColumnVector) vector;
        values.addTimestamp(Math.floorDiv(times.time[at], 1000L), times.nanos[at]);
        break;
      default:
        addLong(categories[column], ((LongColumnVector) vector).vector[at]);
    }
  }

  /** A vector computes in 64 bits, and a narrower type overflows only when it is read. */
  private void addLong(PrimitiveCategory category, long value) {
    switch (category) {
      case BOOLEAN:
        row.add(Boolean.toString(value != 0));
        break;
      case DATE:
        values.addDate((int) value);
        break;
      case BYTE:
        values.addInteger((byte) value);
        break;
      case SHORT:
        values.addInteger((short) value);
        break;
      case INT:
        int wrapped = (int) value;
        values.addInteger(wrapped);
        break;
      default:
        values.addInteger(value);
    }
  }

  private void addDecimal(DecimalTypeInfo type, ColumnVector vector, int at) {
    if (vector instanceof Decimal64ColumnVector) {
      Decimal64ColumnVector narrow = (Decimal64ColumnVector) vector;
      long unscaled = narrow.vector[at];
      if (narrow.scale == type.scale()
          && HiveDecimalWritable.isPrecisionDecimal64(type.precision())) {
        long most = HiveDecimalWritable.getDecimal64AbsMax(type.precision());
        if (unscaled >= -most && unscaled <= most) {
          values.addDecimal(unscaled, narrow.scale);
          return;
        }
      }
      decimal.deserialize64(unscaled, narrow.scale);
    } else {
      decimal.set(((DecimalColumnVector) vector).vector[at]);
    }
    decimal.mutateEnforcePrecisionScale(type.precision(), type.scale());
    if (decimal.isSet()) {
      int start = decimal.toFormatBytes(type.scale(), digits);
      row.addWritten(digits, start, digits.length - start);
    } else {
      row.addNull();
    }
  }
}

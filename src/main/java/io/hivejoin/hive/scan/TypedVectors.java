package io.hivejoin.hive.scan;

import io.hivejoin.text.ColumnType;
import io.hivejoin.text.Records;
import io.hivejoin.text.value.ColumnValues;
import java.math.BigDecimal;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.expressions.StringExpr;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;

/** Copies a typed column into one of Hive's vectors. Text stays in the reader's buffer. */
public final class TypedVectors {
  private TypedVectors() {}

  static void fill(ColumnVector vector, ColumnValues column, Records records) {
    boolean text = column.type().isText();
    if (vector instanceof LongColumnVector) {
      System.arraycopy(column.numbers(), 0, ((LongColumnVector) vector).vector, 0, records.size());
    }
    for (int row = 0; row < records.size(); row++) {
      int field = column.field(records, row);
      if (field < 0) {
        vector.noNulls = false;
        vector.isNull[row] = true;
      } else if (text) {
        setText((BytesColumnVector) vector, row, column, records, field);
      } else if (vector instanceof DecimalColumnVector) {
        setDecimal(((DecimalColumnVector) vector).vector[row], column, row);
      } else if (vector instanceof DoubleColumnVector) {
        ((DoubleColumnVector) vector).vector[row] = Double.longBitsToDouble(column.numbers()[row]);
      } else if (vector instanceof TimestampColumnVector) {
        TimestampColumnVector times = (TimestampColumnVector) vector;
        times.nanos[row] = column.nanos(row);
        times.time[row] = column.numbers()[row] * 1000 + times.nanos[row] / 1_000_000;
      }
    }
  }

  /** A vector holds a CHAR without its padding. */
  private static void setText(
      BytesColumnVector vector, int row, ColumnValues column, Records records, int field) {
    byte[] bytes = records.fieldBytes(field);
    int start = records.fieldStart(field);
    int length = records.fieldLength(field);
    boolean padded = column.type().kind() == ColumnType.Kind.CHAR;
    vector.setRef(
        row,
        bytes,
        start,
        padded ? StringExpr.rightTrimAndTruncate(bytes, start, length, length) : length);
  }

  public static void setDecimal(HiveDecimalWritable decimal, ColumnValues column, int record) {
    BigDecimal wide = column.wideDecimal(record);
    if (wide == null) {
      decimal.deserialize64(column.numbers()[record], column.type().scale());
    } else {
      decimal.set(HiveDecimal.create(wide));
    }
  }
}

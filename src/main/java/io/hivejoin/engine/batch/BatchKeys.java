package io.hivejoin.engine.batch;

import io.hivejoin.bytes.Keys;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector.PrimitiveCategory;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Turns the key columns of a batch into {@link Keys}, and back. */
final class BatchKeys {
  // Equal values of these types have equal bits.
  private static final Set<PrimitiveCategory> EXACT =
      EnumSet.of(
          PrimitiveCategory.BOOLEAN,
          PrimitiveCategory.BYTE,
          PrimitiveCategory.SHORT,
          PrimitiveCategory.INT,
          PrimitiveCategory.LONG,
          PrimitiveCategory.DATE,
          PrimitiveCategory.STRING,
          PrimitiveCategory.VARCHAR,
          PrimitiveCategory.BINARY);

  final Keys keys = new Keys();
  private final int[] columns;
  // A vector does not wrap a narrow integer that has overflowed, as a row and a shuffle do.
  private final int[] spareBits;

  BatchKeys(int[] columns, TypeInfo[] types) {
    this.columns = columns;
    spareBits = Arrays.stream(types).mapToInt(BatchKeys::spareBitsOf).toArray();
  }

  private static int spareBitsOf(TypeInfo type) {
    return switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
      case BYTE -> Long.SIZE - Byte.SIZE;
      case SHORT -> Long.SIZE - Short.SIZE;
      case INT -> Long.SIZE - Integer.SIZE;
      default -> 0;
    };
  }

  static TypeInfo[] typesOf(VectorExpression[] keys) {
    return Arrays.stream(keys).map(VectorExpression::getOutputTypeInfo).toArray(TypeInfo[]::new);
  }

  static boolean takes(TypeInfo... types) {
    return types.length > 0
        && Arrays.stream(types)
            .allMatch(
                type ->
                    type instanceof PrimitiveTypeInfo primitive
                        && EXACT.contains(primitive.getPrimitiveCategory()));
  }

  /** Makes a key of each row of a batch, in order. */
  void read(VectorizedRowBatch batch) {
    keys.clear();
    for (int i = 0; i < batch.size; i++) {
      int row = batch.selectedInUse ? batch.selected[i] : i;
      for (int part = 0; part < columns.length; part++) {
        ColumnVector values = batch.cols[columns[part]];
        int at = values.isRepeating ? 0 : row;
        if (!values.noNulls && values.isNull[at]) {
          keys.addNullPart();
        } else if (values instanceof LongColumnVector numbers) {
          keys.addPart(numbers.vector[at] << spareBits[part] >> spareBits[part]);
        } else {
          BytesColumnVector texts = (BytesColumnVector) values;
          keys.addPart(texts.vector[at], texts.start[at], texts.length[at]);
        }
      }
      keys.endKey();
    }
  }

  /** Writes keys into the first columns of a batch, at the row after its last. */
  static final class Writer extends Keys.Reader {
    private final VectorizedRowBatch batch;
    private int column;

    Writer(VectorizedRowBatch batch) {
      this.batch = batch;
    }

    Writer nextRow() {
      column = 0;
      return this;
    }

    @Override
    protected void takeNull() {
      batch.cols[column].noNulls = false;
      batch.cols[column++].isNull[batch.size] = true;
    }

    @Override
    protected void take(byte[] value, int length) {
      ((BytesColumnVector) batch.cols[column++]).setVal(batch.size, value, 0, length);
    }

    @Override
    protected void take(long number) {
      ((LongColumnVector) batch.cols[column++]).vector[batch.size] = number;
    }
  }
}

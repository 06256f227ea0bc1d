package io.hivejoin.hive.udf;

import io.hivejoin.hive.portable.PortableExpression;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.ArgumentType;
import org.apache.hadoop.hive.ql.exec.vector.VectorExpressionDescriptor.InputExpressionType;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;

/** The vector form of a function: it visits each row in use whose input columns are not NULL. */
abstract class RowwiseExpression extends PortableExpression {
  private static final long serialVersionUID = 1L;

  /**
   * Hive matches a call to a vector form by these kinds of argument, and else falls back to rows.
   */
  enum Kind {
    STRING_COLUMN,
    STRING_CONSTANT,
    INTEGER_COLUMN,
    INTEGER_CONSTANT
  }

  /** Takes -1 for {@code second} if there is one input column. */
  RowwiseExpression(int first, int second, int output) {
    super(first, second, output);
  }

  abstract Kind[] arguments();

  /** Sets the output of one row, or marks it NULL. */
  abstract void evaluateRow(VectorizedRowBatch batch, int row) throws HiveException;

  @Override
  public final void evaluate(VectorizedRowBatch batch) throws HiveException {
    if (batch.size == 0) {
      return;
    }
    evaluateChildren(batch);
    ColumnVector output = batch.cols[getOutputColumnNum()];
    output.reset();
    output.init();
    evaluateRows(batch);
  }

  void evaluateRows(VectorizedRowBatch batch) throws HiveException {
    ColumnVector first = batch.cols[input(0)];
    ColumnVector second = input(1) < 0 ? first : batch.cols[input(1)];
    for (int i = 0; i < batch.size; i++) {
      int row = batch.selectedInUse ? batch.selected[i] : i;
      if (isNull(first, row) || isNull(second, row)) {
        setNull(batch, row);
      } else {
        evaluateRow(batch, row);
      }
    }
  }

  /** Returns where a column keeps the value of a row. */
  static int at(ColumnVector column, int row) {
    return column.isRepeating ? 0 : row;
  }

  static boolean isNull(ColumnVector column, int row) {
    return !column.noNulls && column.isNull[at(column, row)];
  }

  final void setNull(VectorizedRowBatch batch, int row) {
    batch.cols[getOutputColumnNum()].noNulls = false;
    batch.cols[getOutputColumnNum()].isNull[row] = true;
  }

  final BytesColumnVector strings(VectorizedRowBatch batch, int argument) {
    return (BytesColumnVector) batch.cols[input(argument)];
  }

  final BytesColumnVector stringOutput(VectorizedRowBatch batch) {
    return (BytesColumnVector) batch.cols[getOutputColumnNum()];
  }

  final long[] longOutput(VectorizedRowBatch batch) {
    return ((LongColumnVector) batch.cols[getOutputColumnNum()]).vector;
  }

  @Override
  public final VectorExpressionDescriptor.Descriptor getDescriptor() {
    Kind[] kinds = arguments();
    VectorExpressionDescriptor.Builder builder =
        new VectorExpressionDescriptor.Builder()
            .setMode(VectorExpressionDescriptor.Mode.PROJECTION)
            .setNumArguments(kinds.length);
    for (int i = 0; i < kinds.length; i++) {
      boolean string = kinds[i] == Kind.STRING_COLUMN || kinds[i] == Kind.STRING_CONSTANT;
      boolean column = kinds[i] == Kind.STRING_COLUMN || kinds[i] == Kind.INTEGER_COLUMN;
      builder
          .setArgumentType(i, string ? ArgumentType.STRING : ArgumentType.INT_FAMILY)
          .setInputExpressionType(
              i, column ? InputExpressionType.COLUMN : InputExpressionType.SCALAR);
    }
    return builder.build();
  }

  @Override
  public final String vectorExpressionParameters() {
    return getColumnParamString(0, input(0));
  }
}

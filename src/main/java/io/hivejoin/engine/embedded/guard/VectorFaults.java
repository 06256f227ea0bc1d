package io.hivejoin.engine.embedded.guard;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.exec.vector.expressions.ConvertDecimal64ToDecimal;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorCoalesce;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFAdaptor;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFArgDesc;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/** Recognizes the vectorized operators that would give wrong values. */
final class VectorFaults {
  private VectorFaults() {}

  static boolean foundIn(BaseWork vertex, Operator<?> operator, PlanParts parts) {
    if (operator instanceof TableScanOperator scan) {
      return vertex.getVectorMode()
          && cutsPartitionValue(vertex.getVectorizedRowBatchCtx(), scan.getReferencedColumns());
    }
    if (parts.all(VectorSelectDesc.class).anyMatch(VectorFaults::lostAResult)) {
      return true;
    }
    return operator instanceof VectorizationOperator vectorized
        && parts
            .all(VectorExpression.class)
            .anyMatch(
                expression ->
                    lostAnArgument(
                            expression,
                            vectorized.getInputVectorizationContext().getProjectedColumns())
                        || mixesWidths(expression, vertex.getVectorizedRowBatchCtx()));
  }

  /** HIVE-29080: the value of a DECIMAL partition column is stored in 64 bits without its scale. */
  private static boolean cutsPartitionValue(
      VectorizedRowBatchCtx columns, @Nullable List<String> used) {
    int first = columns.getDataColumnCount();
    return IntStream.range(first, first + columns.getPartitionColumnCount())
        .anyMatch(
            column ->
                isNarrow(column, columns)
                    && ((DecimalTypeInfo) columns.getRowColumnTypeInfos()[column]).scale() > 0
                    && (used == null || used.contains(columns.getRowColumnNames()[column])));
  }

  private static Stream<VectorExpression> childrenOf(VectorExpression expression) {
    return Stream.<VectorExpression[]>ofNullable(expression.getChildExpressions())
        .flatMap(Arrays::stream);
  }

  /** An expression over decimals of 64 bits is given other numbers, or the reverse. */
  private static boolean mixesWidths(VectorExpression expression, VectorizedRowBatchCtx batch) {
    if (expression instanceof VectorCoalesce) {
      boolean narrow = isNarrow(expression.getOutputColumnNum(), batch);
      return childrenOf(expression)
          .anyMatch(child -> isNarrow(child.getOutputColumnNum(), batch) != narrow);
    }
    // The classes are generated, and have only their names in common.
    String name = expression.getClass().getSimpleName();
    if (name.contains("Decimal64Col")) {
      return childrenOf(expression)
          .anyMatch(
              child ->
                  !TypeInfoFactory.booleanTypeInfo.equals(child.getOutputTypeInfo())
                      && !isNarrow(child.getOutputColumnNum(), batch));
    }
    return name.contains("Decimal")
        && !name.contains("Decimal64")
        && columnsReadBy(expression).anyMatch(column -> isNarrow(column, batch));
  }

  private static boolean isNarrow(int column, VectorizedRowBatchCtx batch) {
    int scratch = column - batch.getRowColumnTypeInfos().length;
    return DataTypePhysicalVariation.DECIMAL_64
        == (scratch < 0
            ? ArrayUtils.get(batch.getRowdataTypePhysicalVariations(), column)
            : ArrayUtils.get(batch.getScratchDataTypePhysicalVariations(), scratch));
  }

  /**
   * HIVE-28329: to widen one argument from 64 bits, Hive builds the expression anew and forgets the
   * arguments that are plain columns. It then reads a column that nothing has written for it.
   */
  private static boolean lostAnArgument(VectorExpression expression, List<Integer> inputs) {
    return (widens(expression) || childrenOf(expression).anyMatch(VectorFaults::widens))
        && columnsReadBy(expression)
            .anyMatch(
                column ->
                    !inputs.contains(column)
                        && childrenOf(expression)
                            .noneMatch(child -> child.getOutputColumnNum() == column));
  }

  private static boolean widens(VectorExpression expression) {
    return childrenOf(expression).anyMatch(ConvertDecimal64ToDecimal.class::isInstance);
  }

  /**
   * The same fault, where the expression that was built anew writes to a column that nothing reads.
   */
  private static boolean lostAResult(VectorSelectDesc select) {
    return Arrays.stream(select.getSelectExpressions())
        .anyMatch(
            expression ->
                widens(expression)
                    && !ArrayUtils.contains(
                        select.getProjectedOutputColumns(), expression.getOutputColumnNum()));
  }

  private static IntStream columnsReadBy(VectorExpression expression) {
    return expression instanceof VectorUDFAdaptor adaptor
        ? Arrays.stream(adaptor.getArgDescs())
            .filter(VectorUDFArgDesc::isVariable)
            .mapToInt(VectorUDFArgDesc::getColumnNum)
        : Arrays.stream(expression.inputColumnNum).filter(column -> column >= 0);
  }
}

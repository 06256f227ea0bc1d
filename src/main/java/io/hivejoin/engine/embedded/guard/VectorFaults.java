package io.hivejoin.engine.embedded.guard;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.TableScanOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.exec.vector.expressions.ConvertDecimal64ToDecimal;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFAdaptor;
import org.apache.hadoop.hive.ql.exec.vector.udf.VectorUDFArgDesc;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.jspecify.annotations.Nullable;

/** Recognizes the vectorized operators that would give wrong values. */
final class VectorFaults {
  private VectorFaults() {}

  static boolean foundIn(BaseWork vertex, Operator<?> operator, PlanParts parts) {
    if (operator instanceof TableScanOperator scan) {
      return vertex.getVectorMode()
          && cutsPartitionValue(vertex.getVectorizedRowBatchCtx(), scan.getReferencedColumns());
    }
    return operator instanceof VectorizationOperator vectorized
        && parts
            .all(VectorExpression.class)
            .anyMatch(
                expression ->
                    lostAnArgument(
                            expression,
                            vectorized.getInputVectorizationContext().getProjectedColumns())
                        || takesWideForNarrow(expression));
  }

  /** HIVE-29080: the value of a DECIMAL partition column is stored in 64 bits without its scale. */
  private static boolean cutsPartitionValue(
      VectorizedRowBatchCtx columns, @Nullable List<String> used) {
    int first = columns.getDataColumnCount();
    return IntStream.range(first, first + columns.getPartitionColumnCount())
        .anyMatch(
            column ->
                columns.getRowdataTypePhysicalVariations()[column]
                        == DataTypePhysicalVariation.DECIMAL_64
                    && ((DecimalTypeInfo) columns.getRowColumnTypeInfos()[column]).scale() > 0
                    && (used == null || used.contains(columns.getRowColumnNames()[column])));
  }

  private static Stream<VectorExpression> childrenOf(VectorExpression expression) {
    return Stream.<VectorExpression[]>ofNullable(expression.getChildExpressions())
        .flatMap(Arrays::stream);
  }

  /** An expression over 64-bit decimals is given a wide one, and fails on the cast. */
  private static boolean takesWideForNarrow(VectorExpression expression) {
    return expression.getClass().getSimpleName().contains("Decimal64Col")
        && childrenOf(expression)
            .anyMatch(
                child ->
                    child.getOutputTypeInfo() instanceof DecimalTypeInfo
                        && child.getOutputDataTypePhysicalVariation()
                            != DataTypePhysicalVariation.DECIMAL_64);
  }

  /**
   * HIVE-28329: to widen one argument from 64 bits, Hive builds the expression anew and forgets the
   * arguments that are plain columns. It then reads a column that nothing has written for it.
   */
  private static boolean lostAnArgument(VectorExpression expression, List<Integer> inputs) {
    return childrenOf(expression).anyMatch(ConvertDecimal64ToDecimal.class::isInstance)
        && columnsReadBy(expression)
            .anyMatch(
                column ->
                    !inputs.contains(column)
                        && childrenOf(expression)
                            .noneMatch(child -> child.getOutputColumnNum() == column));
  }

  private static IntStream columnsReadBy(VectorExpression expression) {
    return expression instanceof VectorUDFAdaptor adaptor
        ? Arrays.stream(adaptor.getArgDescs())
            .filter(VectorUDFArgDesc::isVariable)
            .mapToInt(VectorUDFArgDesc::getColumnNum)
        : Arrays.stream(expression.inputColumnNum).filter(column -> column >= 0);
  }
}

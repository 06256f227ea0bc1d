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
import org.apache.hadoop.hive.ql.plan.VectorDesc;
import org.apache.hadoop.hive.ql.plan.VectorFilterDesc;
import org.apache.hadoop.hive.ql.plan.VectorSelectDesc;
import org.apache.hadoop.hive.ql.plan.VectorTopNKeyDesc;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;

/** Recognizes the vectorized operators that would give wrong values. */
final class VectorFaults {
  private VectorFaults() {}

  static boolean foundIn(BaseWork vertex) {
    return vertex.getVectorMode()
        && (cutsPartitionValue(vertex)
            || vertex.getAllOperators().stream().anyMatch(VectorFaults::foundIn));
  }

  /** HIVE-29080: the value of a DECIMAL partition column is stored in 64 bits without its scale. */
  private static boolean cutsPartitionValue(BaseWork vertex) {
    VectorizedRowBatchCtx columns = vertex.getVectorizedRowBatchCtx();
    int first = columns.getDataColumnCount();
    return IntStream.range(first, first + columns.getPartitionColumnCount())
        .anyMatch(
            column ->
                columns.getRowdataTypePhysicalVariations()[column]
                        == DataTypePhysicalVariation.DECIMAL_64
                    && ((DecimalTypeInfo) columns.getRowColumnTypeInfos()[column]).scale() > 0
                    && scans(vertex, columns.getRowColumnNames()[column]));
  }

  private static boolean scans(BaseWork vertex, String column) {
    return vertex.getAllRootOperators().stream()
        .anyMatch(
            root ->
                root instanceof TableScanOperator scan
                    && (scan.getReferencedColumns() == null
                        || scan.getReferencedColumns().contains(column)));
  }

  private static boolean foundIn(Operator<?> operator) {
    return operator instanceof VectorizationOperator vectorized
        && expressionsOf(vectorized.getVectorDesc())
            .flatMap(VectorFaults::withDescendants)
            .anyMatch(
                expression ->
                    lostAnArgument(
                        expression,
                        vectorized.getInputVectorizationContext().getProjectedColumns()));
  }

  private static Stream<VectorExpression> expressionsOf(VectorDesc operator) {
    if (operator instanceof VectorSelectDesc select) {
      return Arrays.stream(select.getSelectExpressions());
    }
    if (operator instanceof VectorFilterDesc filter) {
      return Stream.ofNullable(filter.getPredicateExpression());
    }
    if (operator instanceof VectorTopNKeyDesc top) {
      return Stream.of(top.getKeyExpressions(), top.getPartitionKeyColumns())
          .flatMap(Arrays::stream);
    }
    return Stream.empty();
  }

  private static Stream<VectorExpression> childrenOf(VectorExpression expression) {
    return Stream.<VectorExpression[]>ofNullable(expression.getChildExpressions())
        .flatMap(Arrays::stream);
  }

  private static Stream<VectorExpression> withDescendants(VectorExpression expression) {
    return Stream.concat(
        Stream.of(expression), childrenOf(expression).flatMap(VectorFaults::withDescendants));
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

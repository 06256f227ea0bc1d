package io.hivejoin.engine.batch;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.vector.VectorGroupByOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationContext;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;
import org.jspecify.annotations.Nullable;

/**
 * Hive's grouping before a shuffle, over a {@link GroupTable}. A group may be handed on in several
 * parts, since a reducer merges them.
 */
public final class BatchGroups extends VectorGroupByOperator {
  private static final long serialVersionUID = 1L;
  private static final Set<String> FUNCTIONS = Set.of("count", "sum", "avg", "min", "max");

  private @Nullable VectorizationContext planned;
  private transient @Nullable GroupTable groups;
  private transient @Nullable VectorizedRowBatch output;

  /** For Hive, which sends plans to tasks. */
  public BatchGroups() {}

  BatchGroups(VectorGroupByOperator stock) throws HiveException {
    super(
        stock.getCompilationOpContext(),
        stock.getConf(),
        stock.getInputVectorizationContext(),
        stock.getVectorDesc());
    planned = stock.getOutputVectorizationContext();
  }

  static boolean canReplace(VectorGroupByOperator stock) {
    VectorGroupByDesc form = (VectorGroupByDesc) stock.getVectorDesc();
    return form.getProcessingMode() == VectorGroupByDesc.ProcessingMode.HASH
        && !stock.getConf().isGroupingSetsPresent()
        && !stock.getConf().pruneGroupingSetId()
        && BatchKeys.takes(BatchKeys.typesOf(form.getKeyExpressions()))
        && hasUsualFunctions(form);
  }

  /** Their state is small, and Hive itself runs them on batches of many groups. */
  static boolean hasUsualFunctions(VectorGroupByDesc form) {
    return Arrays.stream(form.getVecAggrDescs())
        .allMatch(function -> FUNCTIONS.contains(function.getAggregationName()));
  }

  @Override
  protected void initializeOp(Configuration task) throws HiveException {
    super.initializeOp(task);
    VectorizationContext columns = requireNonNull(planned);
    DataTypePhysicalVariation[] variations =
        new DataTypePhysicalVariation[columns.firstOutputColumnIndex()];
    for (int column = 0; column < variations.length; column++) {
      variations[column] = columns.getDataTypePhysicalVariation(column);
    }
    output =
        new VectorizedRowBatchCtx(
                conf.getOutputColumnNames().toArray(String[]::new),
                columns.getInitialTypeInfos(),
                variations,
                null,
                0,
                0,
                null,
                columns.getScratchColumnTypeNames(),
                columns.getScratchDataTypePhysicalVariations())
            .createVectorizedRowBatch();
    groups =
        new GroupTable(
            (VectorGroupByDesc) getVectorDesc(),
            (long) (conf.getMaxMemoryAvailable() * conf.getGroupByMemoryUsage()));
  }

  @Override
  public void process(Object batch, int tag) throws HiveException {
    if (requireNonNull(groups).add((VectorizedRowBatch) batch)) {
      handOn(groups);
    }
  }

  private void handOn(GroupTable full) throws HiveException {
    for (int batch = 0; batch < full.batches(); batch++) {
      requireNonNull(output).reset();
      full.write(batch, output);
      vectorForward(output);
    }
    full.clear();
  }

  @Override
  public void closeOp(boolean abort) throws HiveException {
    if (groups != null && !abort) {
      handOn(groups);
    }
    groups = null;
    super.closeOp(abort);
  }
}

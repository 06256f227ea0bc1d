package io.hivejoin.engine.batch;

import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.HashTableLoader;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinOuterStringOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.ql.plan.VectorMapJoinInfo;

/**
 * Hive's outer map join on one string key, over a table that is searched for a whole batch at once.
 */
public final class BatchJoin extends VectorMapJoinOuterStringOperator {
  private static final long serialVersionUID = 1L;

  /** For Hive, which sends plans to tasks. */
  public BatchJoin() {}

  BatchJoin(VectorMapJoinOuterStringOperator stock) throws HiveException {
    super(
        stock.getCompilationOpContext(),
        stock.getConf(),
        stock.getInputVectorizationContext(),
        stock.getVectorDesc());
    vOutContext = stock.getOutputVectorizationContext();
    // With this kind, Hive takes the table as the loader made it.
    vectorDesc.setHashTableImplementationType(VectorMapJoinDesc.HashTableImplementationType.FAST);
  }

  /** The keys must be in the batch when it comes, and the whole lookup must come to each task. */
  static boolean canReplace(VectorMapJoinOuterStringOperator stock) {
    VectorMapJoinInfo columns = ((VectorMapJoinDesc) stock.getVectorDesc()).getVectorMapJoinInfo();
    return ArrayUtils.isEmpty(columns.getSlimmedBigTableKeyExpressions())
        && ArrayUtils.isEmpty(columns.getBigTableFilterExpressions())
        && !stock.getConf().isHybridHashJoin()
        && !stock.getConf().isBucketMapJoin()
        && !stock.getConf().isDynamicPartitionHashJoin();
  }

  @Override
  protected HashTableLoader getHashTableLoader(Configuration task) {
    return new LookupLoader(conf, task);
  }

  @Override
  protected void completeInitializationOp(Object[] loaded) throws HiveException {
    super.completeInitializationOp(loaded);
    vectorMapJoinHashTable =
        new LookupProbe((LookupTable) mapJoinTables[posSingleVectorMapJoinSmallTable]);
  }

  @Override
  public void processBatch(VectorizedRowBatch batch) throws HiveException {
    ((LookupProbe) hashMap).findAll(batch, (BytesColumnVector) batch.cols[singleJoinColumn]);
    super.processBatch(batch);
  }
}

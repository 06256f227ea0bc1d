package io.hivejoin.engine.batch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.HashTableLoader;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinInnerGenerateResultOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * Hive's inner map join over a {@link LookupTable}. With one row for each key there, it is a semi
 * join.
 */
public final class InnerJoin extends VectorMapJoinInnerGenerateResultOperator {
  private static final long serialVersionUID = 1L;

  private transient @Nullable LookupProbe probe;

  /** For Hive, which sends plans to tasks. */
  public InnerJoin() {}

  InnerJoin(VectorMapJoinCommonOperator stock) throws HiveException {
    super(
        stock.getCompilationOpContext(),
        stock.getConf(),
        stock.getInputVectorizationContext(),
        stock.getVectorDesc());
    vOutContext = stock.getOutputVectorizationContext();
  }

  @Override
  protected String getLoggingPrefix() {
    return getLoggingPrefix(getClass().getName());
  }

  @Override
  protected HashTableLoader getHashTableLoader(Configuration task) {
    return new LookupLoader(conf, task);
  }

  @Override
  protected void commonSetup() throws HiveException {
    super.commonSetup();
    probe = new LookupProbe(mapJoinTables[posSingleVectorMapJoinSmallTable], vectorMapJoinInfo);
    hashMapResults = probe.matches;
    allMatches = probe.matchedRows;
    equalKeySeriesIsSingleValue = probe.matchedOnce;
    equalKeySeriesHashMapResultIndices = LookupProbe.EACH;
    equalKeySeriesAllMatchIndices = LookupProbe.EACH;
    equalKeySeriesDuplicateCounts = LookupProbe.ONES;
  }

  @Override
  public void processBatch(VectorizedRowBatch batch) throws HiveException {
    innerPerBatchSetup(batch);
    int matched = requireNonNull(probe).find(batch);
    try {
      finishInner(batch, matched, matched, 0, matched);
    } catch (IOException e) {
      throw new HiveException(e);
    }
    if (batch.size > 0) {
      forwardBigTableBatch(batch);
    }
  }
}

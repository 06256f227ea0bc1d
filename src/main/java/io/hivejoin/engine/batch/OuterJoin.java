package io.hivejoin.engine.batch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.HashTableLoader;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainer;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorCopyRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorDeserializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinCommonOperator;
import org.apache.hadoop.hive.ql.exec.vector.mapjoin.VectorMapJoinOuterGenerateResultOperator;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.WriteBuffers.ByteSegmentRef;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.jspecify.annotations.Nullable;

/** Hive's left, right or full map join over a {@link LookupTable}. */
public final class OuterJoin extends VectorMapJoinOuterGenerateResultOperator {
  private static final long serialVersionUID = 1L;

  private transient @Nullable LookupProbe probe;

  /** For Hive, which sends plans to tasks. */
  public OuterJoin() {}

  OuterJoin(VectorMapJoinCommonOperator stock) throws HiveException {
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
    outerPerBatchSetup(batch);
    int rows = batch.size;
    boolean selected = batch.selectedInUse;
    System.arraycopy(batch.selected, 0, inputSelected, 0, selected ? rows : 0);
    int matched = requireNonNull(probe).find(batch);
    try {
      finishOuter(batch, matched, matched, matched < rows, selected, rows, 0, matched);
    } catch (IOException e) {
      throw new HiveException(e);
    }
    if (batch.size > 0) {
      forwardBigTableBatch(batch);
    }
  }

  /** A full join runs in reducers, each of which has its share of the lookup to itself. */
  @Override
  protected void generateFullOuterSmallTableNoMatches(byte side, MapJoinTableContainer table)
      throws HiveException {
    if (needCommonSetup) {
      commonSetup();
    }
    if (overflowBatch.size > 0) {
      forwardOverflow();
    }
    VectorizedRowBatch key = new VectorizedRowBatch(bigTableKeyTypeInfos.length, 1);
    for (int column = 0; column < key.numCols; column++) {
      key.cols[column] = VectorizedBatchUtil.createColumnVector(bigTableKeyTypeInfos[column]);
    }
    VectorDeserializeRow<BinarySortableDeserializeRead> keyReader =
        new VectorDeserializeRow<>(LookupLoader.keyReaderOf(conf));
    keyReader.init(0);
    key.reset();
    VectorCopyRow keyCopy = new VectorCopyRow();
    keyCopy.init(fullOuterSmallTableKeyMapping);
    LookupRows rows = new LookupRows((LookupTable) table);
    for (long number : requireNonNull(probe).unmatched()) {
      rows.number = number;
      for (ByteSegmentRef row = rows.first(); row != null; row = rows.next()) {
        int keyStart = (int) row.getOffset() + row.getLength();
        keyReader.setBytes(row.getBytes(), keyStart, row.getBytes().length - keyStart);
        try {
          keyReader.deserializeByRef(key, 0);
        } catch (IOException e) {
          throw new HiveException(e);
        }
        keyCopy.copyByValue(key, 0, overflowBatch, overflowBatch.size);
        if (smallTableValueVectorDeserializeRow != null) {
          doSmallTableValueDeserializeRow(overflowBatch, overflowBatch.size, row, rows);
        }
        if (++overflowBatch.size == VectorizedRowBatch.DEFAULT_SIZE) {
          forwardWithoutPartners();
          key.reset();
        }
      }
    }
    forwardWithoutPartners();
  }

  private void forwardWithoutPartners() throws HiveException {
    for (int column : bigTableRetainColumnMap) {
      ColumnVector absent = overflowBatch.cols[column];
      absent.isRepeating = true;
      absent.noNulls = false;
      absent.isNull[0] = true;
    }
    if (overflowBatch.size > 0) {
      forwardOverflow();
    }
  }
}

package io.hivejoin.hive.scan;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.io.RecordIdentifier;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** Fills Hive's column batches with references into the reader's buffer. */
final class BatchReader extends SourceReader {
  private final VectorizedRowBatchCtx context;
  private final Object[] partitionValues;
  private final boolean typed;
  private final @Nullable RecordColumn[] columns;

  BatchReader(RecordSource source, RecordSplit split, JobConf job) throws IOException {
    super(source);
    typed = split.typed;
    context = Utilities.getVectorizedRowBatchCtx(job);
    partitionValues = new Object[context.getPartitionColumnCount()];
    if (partitionValues.length > 0) {
      VectorizedRowBatchCtx.getPartitionValues(context, job, split, partitionValues);
    }
    columns = new RecordColumn[context.getDataColumnCount()];
    Arrays.setAll(columns, column -> RecordColumn.named(context.getRowColumnNames()[column]));
  }

  @Override
  public Writable createValue() {
    return context.createVectorizedRowBatch();
  }

  @Override
  public boolean next(RecordIdentifier key, Writable value) throws IOException {
    RecordBatch batch = source.next();
    if (batch == null) {
      return false;
    }
    VectorizedRowBatch rows = (VectorizedRowBatch) value;
    rows.reset();
    rows.size = batch.records.size();
    for (int index = 0; index < columns.length; index++) {
      // Hive leaves out the columns that the query does not read.
      if (rows.cols[index] == null) {
        continue;
      }
      if (!typed) {
        fill(rows, index, requireNonNull(columns[index]), batch);
      } else {
        TypedVectors.fill(rows.cols[index], batch.values.column(index), batch.records);
      }
    }
    if (partitionValues.length > 0) {
      context.addPartitionColsToBatch(rows, partitionValues);
    }
    return true;
  }

  private static void fill(
      VectorizedRowBatch rows, int index, RecordColumn column, RecordBatch batch) {
    if (column == RecordColumn.RECORD) {
      if (!(rows.cols[index] instanceof RecordVector)) {
        rows.cols[index] = new RecordVector();
      }
      ((RecordVector) rows.cols[index]).set(batch);
    } else if (column == RecordColumn.LAYOUT || column == RecordColumn.FILE) {
      byte[] text = column == RecordColumn.LAYOUT ? batch.layoutText : batch.fileName;
      rows.cols[index].isRepeating = true;
      ((BytesColumnVector) rows.cols[index]).setRef(0, text, 0, text.length);
    } else {
      fillNumbers((LongColumnVector) rows.cols[index], column, batch);
    }
  }

  private static void fillNumbers(
      LongColumnVector numbers, RecordColumn column, RecordBatch batch) {
    long[] copies = batch.copies;
    if (column == RecordColumn.COPIES && copies == null) {
      numbers.fill(1);
    } else if (copies == null) {
      long base = column == RecordColumn.ID ? batch.idBase : 0;
      for (int row = 0; row < batch.records.size(); row++) {
        numbers.vector[row] = base + batch.records.position(row);
      }
    } else if (column == RecordColumn.COPIES) {
      System.arraycopy(copies, 0, numbers.vector, 0, batch.records.size());
    } else {
      numbers.noNulls = false;
      numbers.isRepeating = true;
      numbers.isNull[0] = true;
    }
  }
}

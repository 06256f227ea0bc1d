package io.hivejoin.hive;

import com.google.common.primitives.Ints;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorFileSinkOperator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.FileSinkDesc;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * A file sink that hands {@link RowSerDe} whole batches. Hive's own copies out one row at a time.
 */
public final class BatchSink extends FileSinkOperator {
  private static final long serialVersionUID = 1L;

  private int[] columns = {};

  /** For Hive, which sends plans to tasks. */
  public BatchSink() {}

  public BatchSink(VectorFileSinkOperator rowwise) {
    super(rowwise.getCompilationOpContext());
    conf = rowwise.getConf();
    columns = Ints.toArray(rowwise.getInputVectorizationContext().getProjectedColumns());
  }

  /** Returns whether a sink writes only types that we spell, to one file of rows. */
  public static boolean canReplace(VectorFileSinkOperator rowwise) {
    FileSinkDesc sink = rowwise.getConf();
    boolean oneFile =
        sink.getDynPartCtx() == null
            && !sink.isMultiFileSpray()
            && (sink.getLbCtx() == null || !sink.getLbCtx().isSkewedStoredAsDir());
    return oneFile
        && !sink.isGatherStats()
        && RowSerDe.class.getName().equals(sink.getTableInfo().getSerdeClassName())
        && VectorText.spells(
            TypeInfoUtils.getTypeInfosFromTypeString(
                sink.getTableInfo().getProperties().getProperty("columns.types", "void")));
  }

  @Override
  public void process(Object data, int tag) throws HiveException {
    VectorizedRowBatch batch = (VectorizedRowBatch) data;
    Rows rows = new Rows(batch, columns);
    while (rows.written < batch.size) {
      int before = rows.written;
      super.process(rows, tag);
      // Hive has counted one row.
      numRows += rows.written - before - 1;
    }
  }

  /** The rows in use of some columns of a batch, and how many of them are written. */
  static final class Rows {
    final VectorizedRowBatch batch;
    final int[] columns;
    int written;

    Rows(VectorizedRowBatch batch, int[] columns) {
      this.batch = batch;
      this.columns = columns;
    }
  }
}

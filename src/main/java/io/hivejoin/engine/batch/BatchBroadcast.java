package io.hivejoin.engine.batch;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.hive.ql.exec.vector.reducesink.VectorReduceSinkStringOperator;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.io.BytesWritable;
import org.jspecify.annotations.Nullable;

/**
 * Sends the rows of a lookup in blocks, since Tez spends more on a record than on its bytes. A
 * block goes under the empty key, which no row has. It holds each key and value after its length.
 */
public final class BatchBroadcast extends VectorReduceSinkStringOperator {
  private static final long serialVersionUID = 1L;
  private static final int BLOCK = 64 << 10;

  private transient @Nullable ByteBuffer block;

  /** For Hive, which sends plans to tasks. */
  public BatchBroadcast() {}

  BatchBroadcast(VectorReduceSinkStringOperator stock) throws HiveException {
    super(
        stock.getCompilationOpContext(),
        stock.getConf(),
        stock.getInputVectorizationContext(),
        stock.getVectorDesc());
  }

  @Override
  protected void collect(HiveKey key, BytesWritable value) throws HiveException, IOException {
    int size = 2 * Integer.BYTES + key.getLength() + value.getLength();
    if (size > BLOCK) {
      super.collect(key, value);
      return;
    }
    if (block == null) {
      block = ByteBuffer.allocate(BLOCK);
    } else if (size > block.remaining()) {
      send(block);
    }
    block.putInt(key.getLength()).put(key.getBytes(), 0, key.getLength());
    block.putInt(value.getLength()).put(value.getBytes(), 0, value.getLength());
  }

  private void send(ByteBuffer rows) throws HiveException, IOException {
    super.collect(
        new HiveKey(new byte[0], 0),
        new BytesWritable(rows.array(), rows.arrayOffset() + rows.position()));
    rows.clear();
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    try {
      if (block != null && !abort) {
        send(block);
      }
    } catch (IOException e) {
      throw new HiveException(e);
    }
    block = null;
    super.closeOp(abort);
  }
}

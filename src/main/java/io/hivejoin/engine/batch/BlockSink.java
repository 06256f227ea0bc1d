package io.hivejoin.engine.batch;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.io.HiveKey;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.ByteStream;
import org.apache.hadoop.hive.serde2.lazybinary.fast.LazyBinarySerializeWrite;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapred.OutputCollector;
import org.jspecify.annotations.Nullable;

/**
 * Stands before one of Hive's sinks, and packs what that sends into {@link Block}s. For a sorted
 * edge it sorts as many rows as it may hold, and each block goes under its first key. Tez then has
 * only the blocks to sort.
 */
public final class BlockSink extends ForwardOperator {
  private static final long serialVersionUID = 1L;
  private static final int BLOCK_BYTES = 64 << 10;
  // More would leave the cache, and make the sort slower than the merge that it saves.
  private static final int SORTED_BYTES =
      (int) Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 128);

  private int partitions;
  private boolean sorts;
  private transient @Nullable Packer packer;

  /** For Hive, which sends plans to tasks. */
  public BlockSink() {}

  BlockSink(Operator<?> sink, int partitions, boolean sorts) {
    super(sink.getCompilationOpContext());
    this.partitions = partitions;
    this.sorts = sorts;
  }

  @Override
  public boolean getIsReduceSink() {
    return true;
  }

  @Override
  public String getReduceOutputName() {
    return childOperators.get(0).getReduceOutputName();
  }

  @Override
  @SuppressWarnings({"rawtypes", "unchecked"}) // Hive declares it so.
  public void setOutputCollector(OutputCollector edge) {
    packer = new Packer(edge);
    childOperators.get(0).setOutputCollector(packer);
  }

  /** Hive's sink may still send rows as it closes. */
  @Override
  public void close(boolean abort) throws HiveException {
    super.close(abort);
    if (state == State.CLOSE && packer != null && !abort) {
      try {
        packer.sendAll();
      } catch (IOException e) {
        throw new HiveException(e);
      }
      packer = null;
    }
  }

  private final class Packer implements OutputCollector<HiveKey, BytesWritable> {
    private final OutputCollector<HiveKey, BytesWritable> edge;
    private final RowBuffer[] held =
        Stream.generate(RowBuffer::new).limit(partitions).toArray(RowBuffer[]::new);
    private final int mostBytes = Math.max(BLOCK_BYTES, sorts ? SORTED_BYTES / partitions : 0);
    private final RowBuffer block = new RowBuffer();
    private final ByteStream.Output value = new ByteStream.Output();
    private final LazyBinarySerializeWrite oneColumn = new LazyBinarySerializeWrite(1);

    Packer(OutputCollector<HiveKey, BytesWritable> edge) {
      this.edge = edge;
    }

    @Override
    public void collect(HiveKey key, BytesWritable row) throws IOException {
      int partition = (key.hashCode() & Integer.MAX_VALUE) % partitions;
      held[partition].add(key, row);
      if (held[partition].size() >= mostBytes) {
        sendHeld(partition);
      }
    }

    void sendAll() throws IOException {
      for (int partition = 0; partition < partitions; partition++) {
        sendHeld(partition);
      }
    }

    private void sendHeld(int partition) throws IOException {
      RowBuffer rows = held[partition];
      if (sorts) {
        RowOrder order = new RowOrder(rows);
        for (int rank = 0; rank < rows.rows(); rank++) {
          block.add(order.at(rank));
          if (block.size() >= BLOCK_BYTES) {
            send(block, partition);
          }
        }
        rows.clear();
      }
      send(sorts ? block : rows, partition);
    }

    private void send(RowBuffer rows, int partition) throws IOException {
      Block first = rows.read();
      if (first.next()) {
        oneColumn.set(value);
        oneColumn.writeBinary(first.bytes, 0, rows.size());
        edge.collect(
            new HiveKey(
                Arrays.copyOfRange(first.bytes, first.keyStart, first.valueStart), partition),
            new BytesWritable(value.getData(), value.getLength()));
        rows.clear();
      }
    }
  }
}

package io.hivejoin.engine.batch;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.HashTableLoader;
import org.apache.hadoop.hive.ql.exec.MapJoinOperator;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.exec.mr.ExecMapperContext;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainer;
import org.apache.hadoop.hive.ql.exec.persistence.MapJoinTableContainerSerDe;
import org.apache.hadoop.hive.ql.exec.tez.TezContext;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.MapJoinDesc;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.tez.runtime.api.LogicalInput;
import org.apache.tez.runtime.library.api.KeyValueReader;
import org.jspecify.annotations.Nullable;

/**
 * Fills a {@link LookupTable} from what Tez broadcast: single rows, or the blocks of {@link
 * BatchBroadcast}.
 */
final class LookupLoader implements HashTableLoader {
  private final MapJoinDesc join;
  private final BinarySortableDeserializeRead keyReader;
  private final Configuration conf;
  private @Nullable TezContext tez;

  LookupLoader(MapJoinDesc join, Configuration conf) {
    this.join = join;
    this.conf = conf;
    this.keyReader =
        BinarySortableDeserializeRead.with(
            new TypeInfo[] {TypeInfoFactory.stringTypeInfo},
            false,
            join.getKeyTblDesc().getProperties());
  }

  @Override
  public void init(
      ExecMapperContext mapper, MapredContext task, Configuration same, MapJoinOperator operator) {
    tez = (TezContext) task;
  }

  @Override
  public void load(MapJoinTableContainer[] tables, MapJoinTableContainerSerDe[] unused)
      throws HiveException {
    int side = 1 - join.getPosBigTable();
    try {
      LogicalInput input = requireNonNull(tez).getInput(join.getParentToInput().get(side));
      input.start();
      tez.getTezProcessorContext().waitForAnyInputReady(List.of(input));
      tables[side] = read((KeyValueReader) input.getReader());
    } catch (Exception e) {
      throw new HiveException(e);
    }
  }

  private LookupTable read(KeyValueReader records) throws IOException, SerDeException {
    LookupTable.Builder table = new LookupTable.Builder();
    while (records.next()) {
      BytesWritable key = (BytesWritable) records.getCurrentKey();
      BytesWritable value = (BytesWritable) records.getCurrentValue();
      if (key.getLength() == 0) {
        addBlock(table, value.getBytes(), value.getLength());
      } else {
        add(table, key.getBytes(), 0, key.getLength(), 0, value.getLength());
      }
      table.store(value.getBytes());
    }
    return table.build(join, conf);
  }

  private void addBlock(LookupTable.Builder table, byte[] bytes, int length) throws IOException {
    ByteBuffer block = ByteBuffer.wrap(bytes);
    for (int at = 0; at < length; ) {
      int keyLength = block.getInt(at);
      int keyStart = at + Integer.BYTES;
      int valueLength = block.getInt(keyStart + keyLength);
      int valueStart = keyStart + keyLength + Integer.BYTES;
      add(table, bytes, keyStart, keyLength, valueStart, valueLength);
      at = valueStart + valueLength;
    }
  }

  private void add(
      LookupTable.Builder table,
      byte[] key,
      int keyStart,
      int keyLength,
      int valueStart,
      int valueLength)
      throws IOException {
    keyReader.set(key, keyStart, keyLength);
    // NULL matches nothing.
    if (keyReader.readNextField()) {
      table.add(
          keyReader.currentBytes,
          keyReader.currentBytesStart,
          keyReader.currentBytesLength,
          valueStart,
          valueLength);
    }
  }
}

package io.hivejoin.engine.batch;

import static java.util.Objects.requireNonNull;

import io.hivejoin.bytes.Keys;
import java.io.IOException;
import java.util.Arrays;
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
import org.apache.hadoop.hive.ql.plan.VectorMapJoinDesc;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.lazybinary.fast.LazyBinaryDeserializeRead;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.apache.hadoop.io.BytesWritable;
import org.apache.tez.runtime.api.LogicalInput;
import org.apache.tez.runtime.library.api.KeyValueReader;
import org.jspecify.annotations.Nullable;

/** Fills a {@link LookupTable} from the {@link Block}s that Tez brought. */
final class LookupLoader implements HashTableLoader {
  private final MapJoinDesc join;
  private final Configuration conf;
  private final BinarySortableDeserializeRead key;
  private final Keys keys = new Keys();
  private int[] starts = new int[16];
  private @Nullable TezContext tez;

  LookupLoader(MapJoinDesc join, Configuration conf) {
    this.join = join;
    this.conf = conf;
    key = keyReaderOf(join);
  }

  static BinarySortableDeserializeRead keyReaderOf(MapJoinDesc join) {
    return BinarySortableDeserializeRead.with(
        ((VectorMapJoinDesc) join.getVectorDesc()).getVectorMapJoinInfo().getBigTableKeyTypeInfos(),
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
    LookupTable table = new LookupTable(join, conf);
    LazyBinaryDeserializeRead value =
        new LazyBinaryDeserializeRead(new TypeInfo[] {TypeInfoFactory.binaryTypeInfo}, false);
    while (records.next()) {
      BytesWritable record = (BytesWritable) records.getCurrentValue();
      value.set(record.getBytes(), 0, record.getLength());
      value.readNextField();
      int start = value.currentBytesStart;
      add(new Block(value.currentBytes, start, start + value.currentBytesLength), table);
    }
    return table;
  }

  private void add(Block rows, LookupTable table) throws IOException {
    keys.clear();
    while (rows.next()) {
      if (keys.size() == starts.length) {
        starts = Arrays.copyOf(starts, starts.length * 2);
      }
      starts[keys.size()] = rows.rowStart();
      if (readKey(rows)) {
        keys.endKey();
      } else if (table.keepsUnmatched) {
        // No key of a batch has this many parts.
        keys.dropKey();
        for (int part = 0; part <= key.typeInfos().length; part++) {
          keys.addNullPart();
        }
        keys.endKey();
      } else {
        keys.dropKey();
      }
    }
    table.add(keys, rows, starts);
  }

  /** Returns false at a NULL, which matches nothing. */
  private boolean readKey(Block row) throws IOException {
    key.set(row.bytes, row.keyStart, row.keyLength());
    for (TypeInfo type : key.typeInfos()) {
      if (!key.readNextField()) {
        return false;
      }
      switch (((PrimitiveTypeInfo) type).getPrimitiveCategory()) {
        case BOOLEAN -> keys.addPart(key.currentBoolean ? 1 : 0);
        case BYTE -> keys.addPart(key.currentByte);
        case SHORT -> keys.addPart(key.currentShort);
        case INT -> keys.addPart(key.currentInt);
        case LONG -> keys.addPart(key.currentLong);
        case DATE -> keys.addPart(key.currentDateWritable.getDays());
        default -> keys.addPart(key.currentBytes, key.currentBytesStart, key.currentBytesLength);
      }
    }
    return true;
  }
}

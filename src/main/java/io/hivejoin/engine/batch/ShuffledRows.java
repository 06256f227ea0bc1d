package io.hivejoin.engine.batch;

import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.ql.exec.Utilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorDeserializeRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedBatchUtil;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.ql.plan.TableDesc;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.binarysortable.BinarySortableSerDe;
import org.apache.hadoop.hive.serde2.binarysortable.fast.BinarySortableDeserializeRead;
import org.apache.hadoop.hive.serde2.lazybinary.fast.LazyBinaryDeserializeRead;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Fills the batch that a reducer's operators were planned for, from the rows of blocks. */
final class ShuffledRows {
  private static final int MOST_BYTES = 8 << 20;

  /** What the reducer's plan said of its inputs, before it was changed to take blocks. */
  static final class Form implements Serializable {
    private static final long serialVersionUID = 1L;

    private final TableDesc key;
    private final @Nullable TableDesc[] values;
    private final int tag;
    private final VectorizedRowBatchCtx columns;

    Form(ReduceWork reducer, int tag) {
      key = reducer.getKeyDesc();
      values = reducer.getTagToValueDesc().toArray(TableDesc[]::new);
      this.tag = tag;
      columns = reducer.getVectorizedRowBatchCtx();
    }
  }

  final VectorizedRowBatch batch;
  // For each input of the reducer, as Hive would have made them.
  final ObjectInspector[] inspectors;
  private final VectorDeserializeRow<BinarySortableDeserializeRead> keys;
  private final VectorDeserializeRow<LazyBinaryDeserializeRead> values;
  private final boolean hasValues;
  private long bytes;

  ShuffledRows(Form form) throws SerDeException, HiveException {
    BinarySortableSerDe keySerDe = (BinarySortableSerDe) serDeOf(form.key);
    StructObjectInspector key = (StructObjectInspector) keySerDe.getObjectInspector();
    inspectors = new ObjectInspector[form.values.length];
    ObjectInspector[] ofValues = new ObjectInspector[form.values.length];
    for (int tag = 0; tag < inspectors.length; tag++) {
      TableDesc table = form.values[tag];
      if (table != null) {
        ofValues[tag] = serDeOf(table).getObjectInspector();
        inspectors[tag] =
            ObjectInspectorFactory.getStandardStructObjectInspector(
                Utilities.reduceFieldNameList, List.of(key, ofValues[tag]));
      }
    }
    StructObjectInspector value = (StructObjectInspector) ofValues[form.tag];
    inspectors[form.tag] = Utilities.constructVectorizedReduceRowOI(key, value);

    TypeInfo[] keyTypes = VectorizedBatchUtil.typeInfosFromStructObjectInspector(key);
    TypeInfo[] valueTypes = VectorizedBatchUtil.typeInfosFromStructObjectInspector(value);
    DataTypePhysicalVariation[] variations = form.columns.getRowdataTypePhysicalVariations();
    keys =
        new VectorDeserializeRow<>(
            new BinarySortableDeserializeRead(
                keyTypes,
                Arrays.copyOf(variations, keyTypes.length),
                true,
                keySerDe.getSortOrders(),
                keySerDe.getNullMarkers(),
                keySerDe.getNotNullMarkers()));
    keys.init(0);
    values =
        new VectorDeserializeRow<>(
            new LazyBinaryDeserializeRead(
                valueTypes,
                Arrays.copyOfRange(
                    variations, keyTypes.length, keyTypes.length + valueTypes.length),
                true));
    values.init(keyTypes.length);
    hasValues = valueTypes.length > 0;
    batch = form.columns.createVectorizedRowBatch();
    clear();
  }

  private static AbstractSerDe serDeOf(TableDesc table) throws SerDeException {
    AbstractSerDe serDe = ReflectionUtils.newInstance(table.getSerDeClass(), null);
    serDe.initialize(null, table.getProperties(), null);
    return serDe;
  }

  /** Adds the present row of a block, and returns whether the batch is full. */
  boolean add(Block row) throws HiveException {
    try {
      keys.setBytes(row.bytes, row.keyStart, row.keyLength());
      keys.deserializeByRef(batch, batch.size);
      if (hasValues) {
        values.setBytes(row.bytes, row.valueStart, row.valueLength());
        values.deserializeByRef(batch, batch.size);
      }
    } catch (IOException e) {
      throw new HiveException(e);
    }
    bytes += row.rowEnd - row.keyStart;
    return ++batch.size == VectorizedRowBatch.DEFAULT_SIZE || bytes > MOST_BYTES;
  }

  void clear() {
    batch.reset();
    bytes = 0;
  }
}

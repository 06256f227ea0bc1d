package io.hivejoin.engine.batch;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.DataTypePhysicalVariation;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.ql.exec.ForwardOperator;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatchCtx;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.PlanUtils;
import org.apache.hadoop.hive.ql.plan.ReduceWork;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;
import org.jspecify.annotations.Nullable;

/**
 * The first operator of a reducer that gets {@link Block}s. It hands on full batches, where Hive
 * would make one for each key. Sorted blocks come in the order of their first keys, so all rows up
 * to the newest of those can be merged at once, and few blocks are open at a time.
 */
public final class BlockSource extends ForwardOperator {
  private static final long serialVersionUID = 1L;

  private ShuffledRows.@Nullable Form form;
  private boolean merges;
  private transient @Nullable ShuffledRows rows;
  private transient PriorityQueue<Block> open = new PriorityQueue<>();

  /** For Hive, which sends plans to tasks. */
  public BlockSource() {}

  /** Tells a reducer that its input has no key and one column, which is a block. */
  BlockSource(ReduceWork reducer, int tag, boolean merges) {
    super(reducer.getReducer().getCompilationOpContext());
    this.merges = merges;
    form = new ShuffledRows.Form(reducer, tag);
    reducer.setKeyDesc(PlanUtils.getReduceKeyTableDesc(List.of(), "", ""));
    reducer
        .getTagToValueDesc()
        .set(
            tag,
            PlanUtils.getReduceValueTableDesc(List.of(new FieldSchema("block", "binary", ""))));
    reducer.setVectorizedRowBatchCtx(
        new VectorizedRowBatchCtx(
            new String[] {"VALUE.block"},
            new TypeInfo[] {TypeInfoFactory.binaryTypeInfo},
            new DataTypePhysicalVariation[] {DataTypePhysicalVariation.NONE},
            null,
            0,
            0,
            null,
            new String[0],
            new DataTypePhysicalVariation[0]));
  }

  @Override
  protected void initializeOp(Configuration task) throws HiveException {
    super.initializeOp(task);
    try {
      rows = new ShuffledRows(requireNonNull(form));
    } catch (SerDeException e) {
      throw new HiveException(e);
    }
    open = new PriorityQueue<>();
    childOperators.get(0).setInputObjInspectors(rows.inspectors);
    outputObjInspector = rows.inspectors[childOperatorsTag[0]];
  }

  /** Hive logs this, and would trip over the gap that a join has for its other side. */
  @Override
  public String dump(int level) {
    return getName();
  }

  @Override
  public void process(Object batch, int tag) throws HiveException {
    VectorizedRowBatch blocks = (VectorizedRowBatch) batch;
    BytesColumnVector column = (BytesColumnVector) blocks.cols[0];
    for (int row = 0; row < blocks.size && !getDone(); row++) {
      // Hive fills the vector anew while rows of the block still wait.
      byte[] copy =
          Arrays.copyOfRange(
              column.vector[row], column.start[row], column.start[row] + column.length[row]);
      Block block = new Block(copy, 0, copy.length);
      if (merges) {
        block.next();
        mergeUpTo(block);
        open.add(block);
      } else {
        while (block.next()) {
          add(block);
        }
      }
    }
  }

  private void mergeUpTo(@Nullable Block limit) throws HiveException {
    while (!open.isEmpty() && (limit == null || open.element().compareTo(limit) <= 0)) {
      Block first = open.remove();
      add(first);
      if (first.next()) {
        open.add(first);
      }
    }
  }

  private void add(Block row) throws HiveException {
    if (requireNonNull(rows).add(row)) {
      handOn();
    }
  }

  private void handOn() throws HiveException {
    if (requireNonNull(rows).batch.size > 0) {
      vectorForward(rows.batch);
    }
    rows.clear();
  }

  @Override
  protected void closeOp(boolean abort) throws HiveException {
    if (!abort) {
      mergeUpTo(null);
      handOn();
    }
  }
}

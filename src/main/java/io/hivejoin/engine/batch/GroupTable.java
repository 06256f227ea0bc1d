package io.hivejoin.engine.batch;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.bytes.Keys;
import io.hivejoin.bytes.Pages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationBufferRow;
import org.apache.hadoop.hive.ql.exec.vector.VectorAggregationDesc;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorAggregateExpression;
import org.apache.hadoop.hive.ql.exec.vector.expressions.aggregates.VectorAggregateExpression.AggregationBuffer;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.VectorGroupByDesc;

/**
 * The groups of one task, each with the state of Hive's functions. The groups of a whole batch are
 * found at once, so that their cache misses overlap.
 */
final class GroupTable {
  private static final int ROWS = VectorizedRowBatch.DEFAULT_SIZE;
  // Where rows come in runs, or hardly repeat, a table that fits the cache groups as well as any.
  private static final int FEW_GROUPS = 1 << 13;
  private static final int TRIAL_GROUPS = 1 << 18;
  private static final int WORTHWHILE_SHARE = 32;
  private static final int STATE_BYTES = 56;

  private final VectorExpression[] keyExpressions;
  private final BatchKeys reader;
  private final VectorAggregateExpression[] functions;
  private final long mostBytes;
  private final int[] entries = new int[ROWS];
  private final VectorAggregationBufferRow[] stateOfRow = new VectorAggregationBufferRow[ROWS];
  private final List<VectorAggregationBufferRow> states = new ArrayList<>();
  private Pages pages = new Pages();
  // A key's number is one more than the place of its state.
  private KeyCounts index = new KeyCounts(pages);
  private int[] listed = {};
  private int mostGroups = Integer.MAX_VALUE;
  private long stateBytes;
  private long rows;
  private long rowsOfOldGroups;

  GroupTable(VectorGroupByDesc form, long mostBytes) throws HiveException {
    this.mostBytes = mostBytes;
    keyExpressions = form.getKeyExpressions();
    reader =
        new BatchKeys(
            Arrays.stream(keyExpressions).mapToInt(VectorExpression::getOutputColumnNum).toArray(),
            BatchKeys.typesOf(keyExpressions));
    functions = new VectorAggregateExpression[form.getVecAggrDescs().length];
    try {
      for (int place = 0; place < functions.length; place++) {
        VectorAggregationDesc function = form.getVecAggrDescs()[place];
        functions[place] =
            function
                .getVecAggrClass()
                .getConstructor(VectorAggregationDesc.class)
                .newInstance(function);
      }
    } catch (ReflectiveOperationException e) {
      throw new HiveException(e);
    }
  }

  /** Returns whether the groups should now be handed on. */
  boolean add(VectorizedRowBatch batch) throws HiveException {
    if (batch.size == 0) {
      return false;
    }
    for (VectorExpression key : keyExpressions) {
      key.evaluate(batch);
    }
    int before = states.size();
    reader.read(batch);
    findStates(reader.keys);
    for (int place = 0; place < functions.length; place++) {
      functions[place].aggregateInputSelection(stateOfRow, place, batch);
    }
    states.subList(before, states.size()).forEach(this::weigh);
    rows += batch.size;
    if (states.size() >= TRIAL_GROUPS && rowsOfOldGroups < rows / WORTHWHILE_SHARE) {
      mostGroups = FEW_GROUPS;
    }
    return states.size() >= mostGroups || index.bytes() + stateBytes > mostBytes;
  }

  private void weigh(VectorAggregationBufferRow state) {
    stateBytes += STATE_BYTES;
    for (int place = 0; place < functions.length; place++) {
      stateBytes += functions[place].getAggregationBufferFixedSize();
      if (functions[place].hasVariableSize()) {
        stateBytes += state.getAggregationBuffer(place).getVariableSize();
      }
    }
  }

  private void findStates(Keys keys) throws HiveException {
    index.findEach(keys, entries);
    for (int row = 0; row < keys.size(); row++) {
      int entry = entries[row] == KeyCounts.ABSENT ? index.enter(keys, row) : entries[row];
      if (pages.head(entry) == 0) {
        states.add(newState());
        pages.setHead(entry, states.size());
      }
      entries[row] = (int) pages.head(entry) - 1;
    }
    for (int row = 0; row < keys.size(); row++) {
      stateOfRow[row] = states.get(entries[row]);
      rowsOfOldGroups += entries[row] < states.size() - FEW_GROUPS ? 1 : 0;
    }
  }

  private VectorAggregationBufferRow newState() throws HiveException {
    AggregationBuffer[] buffers = new AggregationBuffer[functions.length];
    for (int place = 0; place < functions.length; place++) {
      buffers[place] = functions[place].getNewAggregationBuffer();
      functions[place].reset(buffers[place]);
    }
    return new VectorAggregationBufferRow(buffers);
  }

  /** Returns how many batches the groups fill. */
  int batches() {
    return (states.size() + ROWS - 1) / ROWS;
  }

  /** Fills one of those batches with keys, and then the functions' results. */
  void write(int batch, VectorizedRowBatch output) throws HiveException {
    if (batch == 0) {
      listed = index.entries();
    }
    BatchKeys.Writer key = new BatchKeys.Writer(output);
    for (int group = batch * ROWS; group < Math.min(listed.length, (batch + 1) * ROWS); group++) {
      index.readKey(listed[group], key.nextRow());
      for (int place = 0; place < functions.length; place++) {
        functions[place].assignRowColumn(
            output,
            output.size,
            keyExpressions.length + place,
            states.get(group).getAggregationBuffer(place));
      }
      output.size++;
    }
  }

  void clear() {
    pages = new Pages();
    index = new KeyCounts(pages);
    states.clear();
    stateBytes = 0;
    rows = 0;
    rowsOfOldGroups = 0;
  }
}

package io.hivejoin.hive;

import io.hivejoin.bytes.KeyCounts;
import io.hivejoin.text.RowWriter;
import io.hivejoin.text.Separator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.hive.ql.exec.FileSinkOperator;
import org.apache.hadoop.hive.serde2.lazy.LazyLong;
import org.apache.hadoop.io.Writable;

/**
 * Writes an account table, whose columns are step, outcome, key and n. Rows that agree in the first
 * three are summed. Only the heavier keys are kept: the others' sum goes under the empty key. So an
 * account stays small and exact in its totals, with no shuffle, however many keys there are.
 */
public final class AccountOutputFormat extends RowOutputFormat {
  @Override
  FileSinkOperator.RecordWriter writerTo(OutputStream out) {
    return new Summing(out);
  }

  private static final class Summing implements FileSinkOperator.RecordWriter {
    private final OutputStream out;
    // Holds for each step and outcome its index in `groups`.
    private final KeyCounts groupIndexes = new KeyCounts();
    private final List<HeavyKeys> groups = new ArrayList<>();

    Summing(OutputStream out) {
      this.out = out;
    }

    @Override
    public void write(Writable value) throws IOException {
      WrittenRows rows = (WrittenRows) value;
      for (int row = 0, start = 0; row < rows.size(); start = rows.ends()[row++]) {
        add(rows.writer.bytes(), start, rows.ends()[row] - 1);
      }
    }

    private void add(byte[] text, int start, int end) throws IOException {
      int groupEnd =
          ArrayUtils.indexOf(text, (byte) '\t', ArrayUtils.indexOf(text, (byte) '\t', start) + 1);
      int keyEnd = ArrayUtils.lastIndexOf(text, (byte) '\t', end);
      if (groupEnd < 0 || groupEnd >= keyEnd) {
        throw new IOException("an account table has the columns step, outcome, key and n");
      }
      int index = (int) groupIndexes.get(text, start, groupEnd - start, -1);
      if (index < 0) {
        index = groups.size();
        groupIndexes.add(text, start, groupEnd - start, index);
        groups.add(new HeavyKeys());
      }
      long amount = LazyLong.parseLong(text, keyEnd + 1, end - keyEnd - 1);
      groups.get(index).add(text, groupEnd + 1, keyEnd - groupEnd - 1, amount);
    }

    @Override
    public void close(boolean abort) throws IOException {
      RowWriter rows = new RowWriter(Separator.TAB);
      for (int entry : groupIndexes.entries()) {
        groups.get((int) groupIndexes.number(entry)).writeRows(groupIndexes.key(entry), rows);
      }
      try (OutputStream closed = out) {
        rows.drainTo(closed);
      }
    }
  }
}

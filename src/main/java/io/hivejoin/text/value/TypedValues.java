package io.hivejoin.text.value;

import static java.util.Objects.requireNonNull;

import io.hivejoin.error.BadInputException;
import io.hivejoin.text.Fault;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Records;
import io.hivejoin.text.TypedColumn;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All columns of some records, read as their types. Each is read whether or not a query uses it, so
 * that all queries agree on which records are bad, until a scan has found none.
 */
public final class TypedValues {
  private final List<ColumnValues> columns = new ArrayList<>();
  private final BitSet unread = new BitSet();
  private @Nullable Records fitting;

  /** Makes room for as many records. */
  public TypedValues(Layout layout, int capacity) {
    for (TypedColumn column : layout.types()) {
      columns.add(ColumnValues.of(column, layout.placeOf(columns.size()), capacity));
    }
  }

  public ColumnValues column(int index) {
    ColumnValues column = columns.get(index);
    if (unread.get(index)) {
      unread.clear(index);
      if (!column.readAll(requireNonNull(fitting))) {
        throw new BadInputException("an input file changed while it was read");
      }
    }
    return column;
  }

  /** Takes records whose values are known to fit, and reads a column when it is asked for. */
  public void readLater(Records records) {
    fitting = records;
    unread.set(0, columns.size());
  }

  /** Reads all values, and returns whether each fits its type. */
  public boolean read(Records records) {
    boolean allFit = true;
    for (ColumnValues column : columns) {
      allFit &= column.readAll(records);
    }
    return allFit;
  }

  /** Returns the first value of a record that does not fit, or null. */
  public @Nullable Fault faultOf(Records records, int record) {
    for (ColumnValues column : columns) {
      Fault fault = column.faultOf(records, record);
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }
}

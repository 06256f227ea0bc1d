package io.hivejoin.text.value;

import io.hivejoin.text.Fault;
import io.hivejoin.text.Layout;
import io.hivejoin.text.Records;
import io.hivejoin.text.TypedColumn;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All columns of some records, read as their types. Each is read whether or not a query uses it, so
 * that all queries agree on which records are bad.
 */
public final class TypedValues {
  private final List<ColumnValues> columns = new ArrayList<>();

  /** Makes room for as many records. */
  public TypedValues(Layout layout, int capacity) {
    for (TypedColumn column : layout.types()) {
      columns.add(ColumnValues.of(column, layout.placeOf(columns.size()), capacity));
    }
  }

  public ColumnValues column(int index) {
    return columns.get(index);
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

package io.hivejoin.hive;

import io.hivejoin.hive.scan.RecordColumn;
import io.hivejoin.hive.scan.RecordText;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Turns what {@link RowReader} hands over into the columns that a table of records declares. */
public final class RecordSerDe extends WritableRowSerDe {
  private final List<RecordColumn> columns = new ArrayList<>();
  private final List<@Nullable Object> row = new ArrayList<>();

  /** For Hive, which then calls {@link #initialize}. */
  public RecordSerDe() {}

  @Override
  public void initialize(Configuration conf, Properties table, Properties partition)
      throws SerDeException {
    super.initialize(conf, table, partition);
    columns.clear();
    for (int index = 0; index < getColumnNames().size(); index++) {
      RecordColumn column = RecordColumn.named(getColumnNames().get(index));
      if (column == null || !column.type().equals(getColumnTypes().get(index).getTypeName())) {
        throw new SerDeException(
            "a table of records has only these columns: record, layout and file (STRING), position, id and copies (BIGINT); not "
                + getColumnNames().get(index)
                + " "
                + getColumnTypes().get(index));
      }
      columns.add(column);
    }
  }

  @Override
  public Object deserialize(Writable value) {
    row.clear();
    RecordText record = (RecordText) value;
    for (RecordColumn column : columns) {
      row.add(column.of(record));
    }
    return row;
  }

  @Override
  public Writable serialize(Object row, ObjectInspector inspector) throws SerDeException {
    throw new SerDeException("a table of records is only read: hivejoin never changes an input");
  }
}

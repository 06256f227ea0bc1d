package io.hivejoin.hive;

import static java.util.Objects.requireNonNull;

import io.hivejoin.hive.scan.RecordText;
import io.hivejoin.text.Records;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.BooleanObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.HiveDecimalObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.WritableStringObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.jspecify.annotations.Nullable;

/** Rows as the tab-separated text that hivejoin prints, so that publishing a result is a copy. */
public final class RowSerDe extends WritableRowSerDe {
  /** A table property: each column already holds written fields, as {@code hj_line} gives them. */
  public static final String PREWRITTEN = "hivejoin.prewritten";

  // All rows of a batch may refer to one long value of a lookup.
  private static final int ENOUGH_BYTES = 1 << 20;

  private static final ObjectInspector TEXT =
      PrimitiveObjectInspectorFactory.writableStringObjectInspector;

  private final WrittenRows written = new WrittenRows();
  private final List<@Nullable Object> values = new ArrayList<>();
  private final List<Converter> fromText = new ArrayList<>();
  private final List<Text> texts = new ArrayList<>();
  private boolean prewritten;
  private @Nullable VectorText vectorText;
  private @Nullable ObjectInspector rowInspector;
  private StructField[] fields = {};
  private @Nullable Converter[] toText = {};

  /** For Hive, which then calls {@link #initialize}. */
  public RowSerDe() {}

  @Override
  public void initialize(Configuration conf, Properties table, Properties partition)
      throws SerDeException {
    super.initialize(conf, table, partition);
    prewritten = Boolean.parseBoolean(table.getProperty(PREWRITTEN));
    vectorText = null;
    fromText.clear();
    texts.clear();
    for (TypeInfo type : getColumnTypes()) {

      texts.add(new Text());
      fromText.add(
          type.getCategory() == ObjectInspector.Category.PRIMITIVE
              ? ObjectInspectorConverters.getConverter(
                  TEXT, TypeInfoUtils.getStandardWritableObjectInspectorFromTypeInfo(type))
              : text -> {
                throw new UnsupportedOperationException(
                    "a column of type "
                        + type
                        + " is written as JSON, and cannot be read back; make it a string");
              });
    }
  }

  @Override
  public Writable serialize(Object row, ObjectInspector inspector) {
    written.clear();
    if (row instanceof BatchSink.Rows) {
      writeSome((BatchSink.Rows) row);
    } else {
      writeRow(row, (StructObjectInspector) inspector);
    }
    return written;
  }

  private void writeSome(BatchSink.Rows rows) {
    if (vectorText == null) {
      vectorText = new VectorText(getColumnTypes(), prewritten, written.writer);
    }
    VectorText text = vectorText;
    VectorizedRowBatch batch = rows.batch;
    for (; rows.written < batch.size && written.writer.length() < ENOUGH_BYTES; rows.written++) {
      int row = batch.selectedInUse ? batch.selected[rows.written] : rows.written;
      for (int column = 0; column < rows.columns.length; column++) {
        text.add(column, batch.cols[rows.columns[column]], row);
      }
      written.endRow();
    }
  }

  private void writeRow(Object row, StructObjectInspector struct) {
    if (struct != rowInspector) {
      prepare(struct);
    }
    for (int column = 0; column < fields.length; column++) {
      // The vectorized file sink hands over an array; asking the inspector for each field is slow.
      Object value =
          row instanceof Object[]
              ? ((Object[]) row)[column]
              : struct.getStructFieldData(row, fields[column]);
      Converter converter = toText[column];
      Text text = (Text) (converter == null || value == null ? value : converter.convert(value));
      if (text == null) {
        written.writer.addNull();
      } else {
        writeText(text.getBytes(), 0, text.getLength());
      }
    }
    written.endRow();
  }

  private void writeText(byte[] text, int start, int length) {
    if (prewritten) {
      written.writer.addWritten(text, start, length);
    } else {
      written.writer.add(text, start, length);
    }
  }

  private void prepare(StructObjectInspector struct) {
    rowInspector = struct;
    fields = struct.getAllStructFieldRefs().toArray(new StructField[0]);
    toText = new Converter[fields.length];
    for (int column = 0; column < fields.length; column++) {
      ObjectInspector given = fields[column].getFieldObjectInspector();
      toText[column] = given instanceof WritableStringObjectInspector ? null : toText(given);
    }
  }

  private static Converter toText(ObjectInspector given) {
    Text text = new Text();
    if (given instanceof HiveDecimalObjectInspector) {
      // Hive's own converter drops the trailing zeros that the type has.
      HiveDecimalObjectInspector decimals = (HiveDecimalObjectInspector) given;
      return value -> {
        HiveDecimalWritable decimal = decimals.getPrimitiveWritableObject(value);
        text.set(decimal == null ? "" : decimal.toFormatString(decimals.scale()));
        return decimal == null ? null : text;
      };
    }
    // As JSON, a boolean is in lower case, as Hive prints it.
    if (given.getCategory() == ObjectInspector.Category.PRIMITIVE
        && !(given instanceof BooleanObjectInspector)) {
      return ObjectInspectorConverters.getConverter(given, TEXT);
    }
    return value -> {
      text.set(SerDeUtils.getJSONString(value, given));
      return text;
    };
  }

  @Override
  public Object deserialize(Writable value) {
    RecordText row = (RecordText) value;
    Records records = requireNonNull(row.batch()).records();
    values.clear();
    for (int column = 0; column < fromText.size(); column++) {
      int field = records.field(row.index(), column);
      if (field < 0) {
        values.add(null);
      } else {
        Text text = texts.get(column);
        text.set(records.fieldBytes(field), records.fieldStart(field), records.fieldLength(field));
        values.add(fromText.get(column).convert(text));
      }
    }
    return values;
  }
}

package io.hivejoin.hive.udf;

import io.hivejoin.text.Layout;
import io.hivejoin.text.Records;
import io.hivejoin.text.SameValues;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableComparator;
import org.jspecify.annotations.Nullable;

/** {@code hj_changes}: where two lines of written fields differ. */
@Description(
    name = "hj_changes",
    value =
        "_FUNC_(old, new, 'tolerance', 'old mark', 'new mark') - Returns the positions, from 1, at which two lines of hj_line differ",
    extended =
        "Numbers compare by value, within the tolerance. A decimal mark is point or comma.\nExample:\n  > SELECT _FUNC_('Ann\\t9.50', 'Anne\\t9,5', '0', 'point', 'comma');\n  [1]")
public final class ChangesFunction extends CheckedFunction {
  private static final Layout WRITTEN = Layout.ofWrittenRows();

  private final transient RecordCursor older = new RecordCursor();
  private final transient RecordCursor newer = new RecordCursor();
  private transient SameValues same = new SameValues("0", false, false);

  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    Argument constant = Argument.CONSTANT_STRING;
    check(given, 5, Argument.STRING, Argument.STRING, constant, constant, constant);
    checkConstant(
        given,
        2,
        tolerance ->
            same =
                new SameValues(
                    tolerance,
                    "comma".equals(constant(given, 3)),
                    "comma".equals(constant(given, 4))));
    return ObjectInspectorFactory.getStandardListObjectInspector(
        PrimitiveObjectInspectorFactory.javaIntObjectInspector);
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Text oldLine = text(arguments, 0);
    Text newLine = text(arguments, 1);
    if (oldLine == null || newLine == null) {
      return null;
    }
    older.scan(oldLine.getBytes(), 0, oldLine.getLength(), WRITTEN);
    newer.scan(newLine.getBytes(), 0, newLine.getLength(), WRITTEN);
    List<Integer> positions = new ArrayList<>();
    int width = Math.max(older.records.width(0), newer.records.width(0));
    for (int column = 0; column < width; column++) {
      if (!hasSameBytes(column)
          && !same.test(older.records.value(0, column), newer.records.value(0, column))) {
        positions.add(column + 1);
      }
    }
    return positions;
  }

  private boolean hasSameBytes(int column) {
    Records one = older.records;
    Records other = newer.records;
    int field = older.field(column);
    int otherField = newer.field(column);
    return field >= 0
        && otherField >= 0
        && WritableComparator.compareBytes(
                one.fieldBytes(field),
                one.fieldStart(field),
                one.fieldLength(field),
                other.fieldBytes(otherField),
                other.fieldStart(otherField),
                other.fieldLength(otherField))
            == 0;
  }
}

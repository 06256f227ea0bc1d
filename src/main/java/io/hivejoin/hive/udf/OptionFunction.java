package io.hivejoin.hive.udf;

import io.hivejoin.hive.scan.TableDeclaration;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** {@code hj_option}: makes a variable optional. Hive folds it away while it compiles. */
@Description(
    name = "hj_option",
    value =
        "_FUNC_(variable) - Returns the text of a quoted hivevar, or NULL if that is empty or not set",
    extended = "Example:\n  > SELECT COALESCE(_FUNC_(''), 'not given');\n  not given")
public final class OptionFunction extends CheckedFunction {
  @Override
  public ObjectInspector initialize(ObjectInspector[] given) throws UDFArgumentException {
    check(given, 1, Argument.STRING);
    return PrimitiveObjectInspectorFactory.writableStringObjectInspector;
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Text value = text(arguments, 0);
    return value == null || TableDeclaration.withoutUnsetVariables(value.toString()).isEmpty()
        ? null
        : value;
  }
}

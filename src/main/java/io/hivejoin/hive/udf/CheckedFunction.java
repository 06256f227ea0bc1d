package io.hivejoin.hive.udf;

import io.hivejoin.error.HivejoinException;
import java.util.function.Consumer;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentLengthException;
import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorConverters.Converter;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/** A function whose arguments are checked when the query compiles. */
abstract class CheckedFunction extends GenericUDF {
  /** What an argument must be. */
  enum Argument {
    STRING,
    INTEGER,
    CONSTANT_STRING
  }

  private transient Converter[] converters = {};

  /** Checks the arguments, of which the first {@code required} must be there. */
  final void check(ObjectInspector[] given, int required, Argument... expected)
      throws UDFArgumentException {
    if (given.length < required || given.length > expected.length) {
      throw new UDFArgumentLengthException(
          getFuncName()
              + " takes "
              + required
              + (expected.length > required ? " or " + expected.length : "")
              + (expected.length == 1 ? " argument" : " arguments")
              + ", not "
              + given.length);
    }
    converters = new Converter[given.length];
    for (int i = 0; i < given.length; i++) {
      boolean integer = expected[i] == Argument.INTEGER;
      boolean constant = expected[i] == Argument.CONSTANT_STRING;
      String type = given[i].getTypeName();
      if (!type.matches(integer ? "void|(tiny|small|big)?int" : "void|string|(var)?char.*")
          || (constant && !(given[i] instanceof ConstantObjectInspector))) {
        throw new UDFArgumentTypeException(
            i,
            "argument "
                + (i + 1)
                + " of "
                + getFuncName()
                + " must be "
                + (integer ? "an integer" : constant ? "a constant string" : "a string")
                + ", not "
                + type);
      }
      converters[i] =
          ObjectInspectorConverters.getConverter(
              given[i],
              integer
                  ? PrimitiveObjectInspectorFactory.writableLongObjectInspector
                  : PrimitiveObjectInspectorFactory.writableStringObjectInspector);
    }
  }

  /** Returns the value of an argument that Hive knows before any row, or null. */
  static @Nullable String constant(ObjectInspector[] given, int index) {
    boolean known = index < given.length && given[index] instanceof ConstantObjectInspector;
    Object value =
        known ? ((ConstantObjectInspector) given[index]).getWritableConstantValue() : null;
    return value == null ? null : value.toString();
  }

  /** Refuses a constant argument that {@code parser} refuses. */
  final void checkConstant(ObjectInspector[] given, int index, Consumer<String> parser)
      throws UDFArgumentException {
    String value = constant(given, index);
    try {
      if (value != null) {
        parser.accept(value);
      }
    } catch (HivejoinException | NumberFormatException e) {
      throw new UDFArgumentTypeException(
          index, "argument " + (index + 1) + " of " + getFuncName() + ": " + e.getMessage());
    }
  }

  final @Nullable Text text(DeferredObject[] arguments, int index) throws HiveException {
    Object value = arguments[index].get();
    return value == null || value instanceof Text
        ? (Text) value
        : (Text) converters[index].convert(value);
  }

  final @Nullable LongWritable integer(DeferredObject[] arguments, int index) throws HiveException {
    return (LongWritable) converters[index].convert(arguments[index].get());
  }

  @Override
  protected final String getFuncName() {
    return getClass().getAnnotation(Description.class).name();
  }

  @Override
  public final String getDisplayString(String[] arguments) {
    return getStandardDisplayString(getFuncName(), arguments);
  }
}

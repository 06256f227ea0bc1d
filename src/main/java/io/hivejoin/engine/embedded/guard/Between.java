package io.hivejoin.engine.embedded.guard;

import static java.util.Objects.requireNonNull;

import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.plan.ExprNodeConstantDesc;
import org.apache.hadoop.hive.ql.plan.ExprNodeGenericFuncDesc;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBetween;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrGreaterThan;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFOPEqualOrLessThan;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.io.BooleanWritable;
import org.jspecify.annotations.Nullable;

/** BETWEEN as SQL has it: a value beyond one bound is outside, even if the other bound is NULL. */
public final class Between extends GenericUDFBetween {
  private final GenericUDFOPEqualOrGreaterThan atLeast = new GenericUDFOPEqualOrGreaterThan();
  private final GenericUDFOPEqualOrLessThan atMost = new GenericUDFOPEqualOrLessThan();
  private transient @Nullable PrimitiveObjectInspector negation;

  /** For Hive, which sends plans to tasks. */
  public Between() {}

  static void installIn(ExprNodeGenericFuncDesc call) {
    if (call.getGenericUDF().getClass() == GenericUDFBetween.class
        && !call.getChildren().stream()
            .skip(2)
            .allMatch(
                bound ->
                    bound instanceof ExprNodeConstantDesc constant
                        && constant.getValue() != null)) {
      call.setGenericUDF(new Between());
    }
  }

  /** The arguments are whether there is a NOT, the value, and the two bounds. */
  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    negation = (PrimitiveObjectInspector) arguments[0];
    atLeast.initialize(new ObjectInspector[] {arguments[1], arguments[2]});
    atMost.initialize(new ObjectInspector[] {arguments[1], arguments[3]});
    return super.initialize(arguments);
  }

  @Override
  public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
    Object answer = super.evaluate(arguments);
    if (answer == null
        && (isFalse(atLeast.evaluate(new DeferredObject[] {arguments[1], arguments[2]}))
            || isFalse(atMost.evaluate(new DeferredObject[] {arguments[1], arguments[3]})))) {
      return new BooleanWritable(
          (Boolean) requireNonNull(negation).getPrimitiveJavaObject(arguments[0].get()));
    }
    return answer;
  }

  private static boolean isFalse(@Nullable Object comparison) {
    return comparison instanceof BooleanWritable known && !known.get();
  }
}

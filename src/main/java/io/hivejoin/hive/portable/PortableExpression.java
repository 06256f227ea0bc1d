package io.hivejoin.hive.portable;

import java.lang.reflect.Field;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;

/** A vector expression of up to two input columns. The versions share no constructor for one. */
public abstract class PortableExpression extends VectorExpression {
  private static final long serialVersionUID = 1L;

  private final int[] inputs;

  /** Takes -1 for an input that is not a column. */
  protected PortableExpression(int first, int second, int output) {
    inputs = new int[] {first, second, -1};
    // Only Hive 4 has the inputs, and it renumbers them in place for a window.
    setIfDeclared("inputColumnNum", inputs);
    setIfDeclared("outputColumnNum", output);
  }

  private void setIfDeclared(String name, Object value) {
    Field field = FieldUtils.getDeclaredField(VectorExpression.class, name, true);
    try {
      if (field != null) {
        field.set(this, value);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError(e.getMessage(), e);
    }
  }

  /** Returns the column of an argument, or -1. */
  protected final int input(int argument) {
    return inputs[argument];
  }

  /** Called before each task that uses this expression. */
  protected void startTask() {}

  @Override
  public final void transientInit(Configuration conf) {
    startTask();
  }

  /** The form that Hive 3 calls. */
  public final void transientInit() {
    startTask();
  }
}

package io.hivejoin.engine.embedded.guard;

import com.google.common.collect.Sets;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.hive.ql.exec.Operator;
import org.apache.hadoop.hive.ql.exec.vector.VectorizationOperator;
import org.apache.hadoop.hive.ql.exec.vector.expressions.VectorExpression;
import org.apache.hadoop.hive.ql.plan.BaseWork;
import org.apache.hadoop.hive.ql.plan.OperatorDesc;
import org.jspecify.annotations.Nullable;

/**
 * All that describes one operator, down to its expressions. Each kind of operator keeps them in
 * fields of its own, and Hive has no visitor for them.
 */
final class PlanParts {
  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return FieldUtils.getAllFieldsList(type).stream()
              .filter(
                  field ->
                      !field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers()))
              .toList();
        }
      };

  private final Set<Object> parts = Sets.newIdentityHashSet();

  PlanParts(Operator<?> operator) {
    add(operator.getConf());
    if (operator instanceof VectorizationOperator vectorized) {
      add(vectorized.getVectorDesc());
    }
  }

  <T> Stream<T> all(Class<T> type) {
    return parts.stream().filter(type::isInstance).map(type::cast);
  }

  private void add(@Nullable Object part) {
    if (part instanceof Collection<?> list) {
      list.forEach(this::add);
    } else if (part instanceof Map<?, ?> map) {
      map.values().forEach(this::add);
    } else if (part instanceof Object[] array) {
      add(Arrays.asList(array));
    } else if (part != null && describes(part) && parts.add(part)) {
      try {
        for (Field field : FIELDS.get(part.getClass())) {
          add(FieldUtils.readField(field, part, true));
        }
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  private static boolean describes(Object part) {
    return part instanceof VectorExpression
        || (part.getClass().getPackageName().startsWith(OperatorDesc.class.getPackageName())
            && !(part instanceof BaseWork)
            && !(part instanceof Enum<?>));
  }
}

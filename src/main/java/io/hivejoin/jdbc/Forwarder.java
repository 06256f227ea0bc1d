package io.hivejoin.jdbc;

import com.google.common.base.Throwables;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Hands the calls of a JDBC interface that we do not change on to Hive's own object. */
final class Forwarder {
  private Forwarder() {}

  static <T> T proxy(InvocationHandler handler, Class<T> type, Class<?>... more) {
    return type.cast(
        Proxy.newProxyInstance(
            Forwarder.class.getClassLoader(),
            ArrayUtils.add(more, type),
            (proxy, method, args) ->
                switch (method.getName()) {
                  case "equals" -> proxy == args[0];
                  case "hashCode" -> System.identityHashCode(proxy);
                  default -> handler.invoke(proxy, method, ArrayUtils.nullToEmpty(args));
                }));
  }

  static @Nullable Object call(Object target, Method method, @Nullable Object[] args)
      throws SQLException {
    try {
      return method.invoke(target, args);
    } catch (InvocationTargetException e) {
      Throwables.propagateIfPossible(e.getCause(), SQLException.class);
      throw new SQLException(e.getCause());
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Answers {@code unwrap} or {@code isWrapperFor} with the first of some objects that is of the
   * type.
   */
  static Object unwrap(Method method, Object type, @Nullable Object... wrapped)
      throws SQLException {
    Optional<Object> found =
        Arrays.stream(wrapped).filter(((Class<?>) type)::isInstance).findFirst();
    return method.getName().equals("isWrapperFor")
        ? found.isPresent()
        : found.orElseThrow(
            () -> new SQLException("there is no " + ((Class<?>) type).getName() + " here"));
  }
}

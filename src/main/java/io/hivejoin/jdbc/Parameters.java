package io.hivejoin.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.error.HivejoinException;
import io.hivejoin.error.WrongCallException;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import java.io.InputStream;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.temporal.Temporal;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The text of a prepared statement, and its parameters as literals. Hive has no others. */
final class Parameters {
  private final HqlStatement template;
  private final Map<Integer, String> literals = new HashMap<>();

  Parameters(String text) {
    template = HqlStatement.of(text);
  }

  /** Carries out a method of {@link PreparedStatement} itself. */
  void set(String method, @Nullable Object[] args) throws SQLException {
    if (method.equals("clearParameters")) {
      literals.clear();
    } else if (method.startsWith("set") && args[0] instanceof Integer number) {
      literals.put(number, method.equals("setNull") ? "NULL" : literalOf(args[1]));
    } else {
      throw new SQLFeatureNotSupportedException("Hive has no " + method);
    }
  }

  private static String literalOf(@Nullable Object value) throws SQLException {
    if (value == null || value instanceof Boolean || value instanceof Number) {
      // The blank keeps a minus before the ? from starting a comment.
      return " " + (value instanceof BigDecimal decimal ? decimal.toPlainString() : value);
    }
    if (value instanceof byte[] bytes) {
      return "UNHEX('" + HexFormat.of().formatHex(bytes) + "')";
    }
    if (value instanceof InputStream text) {
      return Hql.literal(new String(Uncheck.get(text::readAllBytes), UTF_8));
    }
    if (value instanceof CharSequence
        || value instanceof Character
        || value instanceof java.util.Date
        || value instanceof Temporal) {
      return Hql.literal(value.toString());
    }
    throw new SQLFeatureNotSupportedException(
        "a parameter cannot be a " + value.getClass().getName());
  }

  String filled() throws SQLException {
    try {
      return template
          .withParameters(
              number ->
                  Optional.ofNullable(literals.get(number))
                      .orElseThrow(
                          () -> new WrongCallException("parameter " + number + " is not set")))
          .text();
    } catch (HivejoinException e) {
      throw new SQLException(e.getMessage(), "07001", e);
    }
  }
}

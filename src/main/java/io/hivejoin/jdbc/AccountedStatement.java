package io.hivejoin.jdbc;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.error.BadInputException;
import io.hivejoin.error.CheckFailedException;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.report.TextReport;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import io.hivejoin.verify.Account;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A statement, prepared or not, that keeps the account of what it ran last. */
final class AccountedStatement implements InvocationHandler {
  /** The SQL state of a failed check: an integrity constraint is violated. */
  private static final String CHECK_FAILED = "23000";

  private final AccountedConnection owner;
  private final Connection connection;
  private final Statement hive;
  private final @Nullable Parameters parameters;
  private final List<String> batch = new ArrayList<>();
  private @Nullable Account account;
  private @Nullable SQLWarning warnings;
  private volatile boolean running;

  AccountedStatement(
      AccountedConnection owner,
      Connection connection,
      Statement hive,
      @Nullable Parameters parameters) {
    this.owner = owner;
    this.connection = connection;
    this.hive = hive;
    this.parameters = parameters;
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws SQLException {
    switch (method.getName()) {
      case "execute", "executeQuery", "executeUpdate", "executeLargeUpdate" -> {
        warnings = null;
        return execute(textOf(args), text -> send(method.getName(), text));
      }
      case "executeBatch" -> {
        return executeBatch();
      }
      case "executeLargeBatch" -> {
        return Arrays.stream(executeBatch()).asLongStream().toArray();
      }
      case "getResultSet" -> {
        ResultSet rows = hive.getResultSet();
        return rows == null ? null : owner.listener.shown(rows);
      }
      case "getWarnings" -> {
        return warnings == null ? hive.getWarnings() : warnings;
      }
      case "getConnection" -> {
        return connection;
      }
      case "unwrap", "isWrapperFor" -> {
        return Forwarder.unwrap(method, args[0], proxy, account, hive);
      }
      case "addBatch" -> batch.add(textOf(args));
      case "clearBatch" -> batch.clear();
      case "clearWarnings" -> {
        warnings = null;
        hive.clearWarnings();
      }
      case "cancel" -> {
        if (running) {
          owner.session.cancel();
        }
        hive.cancel();
      }
      default -> {
        if (parameters == null || method.getDeclaringClass() != PreparedStatement.class) {
          return Forwarder.call(hive, method, args);
        }
        parameters.set(method.getName(), args);
      }
    }
    return null;
  }

  private String textOf(Object[] args) throws SQLException {
    return args.length > 0 ? (String) args[0] : requireNonNull(parameters).filled();
  }

  private Object send(String method, String text) throws SQLException {
    return switch (method) {
      case "executeQuery" -> owner.listener.shown(hive.executeQuery(text));
      case "executeUpdate" -> hive.executeUpdate(text);
      case "executeLargeUpdate" -> (long) hive.executeUpdate(text);
      default -> hive.execute(text);
    };
  }

  /** Hive's driver has no batches. Here the first failure stops one. */
  private int[] executeBatch() throws SQLException {
    List<Integer> counts = new ArrayList<>();
    warnings = null;
    try {
      for (String text : batch) {
        int rows = execute(text, hive::executeUpdate);
        counts.add(rows < 0 ? Statement.SUCCESS_NO_INFO : rows);
      }
      return Ints.toArray(counts);
    } catch (SQLException e) {
      throw new BatchUpdateException(
          e.getMessage(), e.getSQLState(), e.getErrorCode(), Ints.toArray(counts), e);
    } finally {
      batch.clear();
    }
  }

  /** The statements of a connection take turns, as an account changes the session's settings. */
  private <T> T execute(String text, HiveSession.Call<T> sender) throws SQLException {
    synchronized (owner) {
      long started = System.nanoTime();
      owner.session.resume();
      running = true;
      try {
        return owner.runner.execute(statementOf(text), ready -> owner.session.send(ready, sender));
      } catch (HivejoinException failure) {
        throw asSql(failure);
      } finally {
        running = false;
        keep(
            owner.runner.takeAccount(
                0, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - started) / 1000.0));
      }
    }
  }

  /** Hive gets what is not one statement as it is, and answers as it always did. */
  private static HqlStatement statementOf(String text) {
    HqlStatement whole = HqlStatement.of(text.strip());
    List<HqlStatement> statements =
        whole.setting().isPresent() ? List.of() : Script.parse("", text).statements();
    return statements.size() == 1 ? statements.get(0) : whole;
  }

  private static SQLException asSql(HivejoinException failure) {
    if (failure instanceof CheckFailedException) {
      return new SQLException(failure.getMessage(), CHECK_FAILED, failure);
    }
    if (failure.getCause() instanceof SQLException hives) {
      return failure instanceof BadInputException
          ? new SQLException(failure.getMessage(), hives.getSQLState(), hives.getErrorCode(), hives)
          : hives;
    }
    return new SQLException(failure.getMessage(), "HY000", failure);
  }

  private void keep(Account taken) {
    account = taken;
    String said = TextReport.ofJoins(taken).stripTrailing();
    if (!said.isEmpty()) {
      SQLWarning warning = new SQLWarning(said, "01000");
      if (warnings == null) {
        warnings = warning;
      } else {
        warnings.setNextWarning(warning);
      }
      owner.listener.accounted(taken);
    }
  }
}

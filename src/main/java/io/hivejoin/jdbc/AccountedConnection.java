package io.hivejoin.jdbc;

import static java.util.Objects.requireNonNull;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.HiveSession;
import io.hivejoin.run.StatementRunner;
import io.hivejoin.verify.Account;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A connection to Hive whose statements go through a {@link StatementRunner}. */
public final class AccountedConnection implements InvocationHandler {
  /** Sees what a caller of JDBC would have to ask for. */
  public interface Listener {
    /** Takes the account of a statement that has one. */
    default void accounted(Account account) {}

    /** Returns the rows of a statement as the caller is to get them. */
    default ResultSet shown(ResultSet rows) throws SQLException {
      return rows;
    }
  }

  final HiveSession session;
  final StatementRunner runner;
  final Listener listener;
  private final Runnable close;
  private final AtomicBoolean closed = new AtomicBoolean();

  private AccountedConnection(
      HiveSession session, StatementRunner runner, Listener listener, Runnable close) {
    this.session = session;
    this.runner = runner;
    this.listener = listener;
    this.close = close;
  }

  /** Takes what closing the connection does. */
  public static Connection of(
      HiveSession session, StatementRunner runner, Listener listener, Runnable close) {
    return Forwarder.proxy(
        new AccountedConnection(session, runner, listener, close), Connection.class);
  }

  @Override
  public @Nullable Object invoke(Object proxy, Method method, Object[] args) throws SQLException {
    Connection hive = session.connection();
    return switch (method.getName()) {
      case "createStatement" ->
          Forwarder.proxy(
              new AccountedStatement(
                  this,
                  (Connection) proxy,
                  (Statement) requireNonNull(Forwarder.call(hive, method, args)),
                  null),
              Statement.class);
      case "prepareStatement" ->
          Forwarder.proxy(
              new AccountedStatement(
                  this,
                  (Connection) proxy,
                  hive.createStatement(),
                  new Parameters((String) args[0])),
              PreparedStatement.class);
      case "unwrap", "isWrapperFor" ->
          Forwarder.unwrap(method, args[0], proxy, (Engine.Wrapper) session::lend, hive);
      case "close" -> {
        if (!closed.getAndSet(true)) {
          close.run();
        }
        yield null;
      }
      default -> Forwarder.call(hive, method, args);
    };
  }
}

package io.hivejoin.jdbc;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.run.Site;
import io.hivejoin.script.BeelineText;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.verify.Account;
import java.lang.reflect.Field;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hive.jdbc.HiveBaseResultSet;
import org.apache.hive.jdbc.HiveDriver;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for Hive's driver under our Beeline, which would neither show a warning nor print every
 * value right.
 */
public final class BeelineDriver extends HivejoinDriver {
  private static final Set<Integer> CONVERTED = Set.of(Types.DATE, Types.TIMESTAMP, Types.DECIMAL);

  private final Consumer<Account> accounts;

  private BeelineDriver(Consumer<Account> accounts) {
    this.accounts = accounts;
  }

  /**
   * Takes the place of Hive's driver in this process. Takes what shows each statement's account.
   */
  public static void install(Consumer<Account> accounts) throws SQLException {
    Driver ours = new BeelineDriver(accounts);
    for (Driver driver : Collections.list(DriverManager.getDrivers())) {
      if (driver instanceof HiveDriver || driver instanceof HivejoinDriver) {
        DriverManager.deregisterDriver(driver);
      }
    }
    DriverManager.registerDriver(ours);
  }

  @Override
  public boolean acceptsURL(String url) {
    return super.acceptsURL(url) || url.startsWith("jdbc:hive2://");
  }

  /** Its statements take the text that {@link BeelineText} has masked. */
  @Override
  public @Nullable Connection connect(String url, @Nullable Properties given) throws SQLException {
    Connection connection = super.connect(url, given);
    return connection == null
        ? null
        : Forwarder.proxy(
            (proxy, method, args) -> {
              Object made = Forwarder.call(connection, method, args);
              return method.getName().equals("createStatement") && made != null
                  ? unmasking((Statement) made)
                  : made;
            },
            Connection.class);
  }

  private static Statement unmasking(Statement statement) {
    return Forwarder.proxy(
        (proxy, method, args) -> {
          if (args.length > 0 && args[0] instanceof String text) {
            args[0] = keepingDashes(BeelineText.unmask(text), statement);
          }
          return Forwarder.call(statement, method, args);
        },
        Statement.class);
  }

  /** HiveServer2 takes the {@code --} in {@code SET u=a--b} for a comment, and cuts the value. */
  private static String keepingDashes(String text, Statement statement) throws SQLException {
    if (HqlStatement.of(text).setting().filter(set -> set.value().contains("--")).isEmpty()) {
      return text;
    }
    statement.execute("SET hivevar:hj_dash=-");
    return text.replace("--", "-${hivevar:hj_dash}");
  }

  @Override
  Site prepare(HiveSession session, Supplier<Site> preparation) {
    return preparation.get();
  }

  @Override
  AccountedConnection.Listener listener() {
    return new AccountedConnection.Listener() {
      @Override
      public void accounted(Account account) {
        accounts.accept(account);
      }

      @Override
      public ResultSet shown(ResultSet rows) throws SQLException {
        return asHiveHasThem(rows);
      }
    };
  }

  /**
   * Hive sends dates, times and decimals as text. Its driver turns them into Java's types, which
   * shift them by time zone and calendar and print exponents, and has no public way to the text.
   */
  private static ResultSet asHiveHasThem(ResultSet rows) throws SQLException {
    ResultSetMetaData columns = rows.getMetaData();
    Set<Integer> converted = new HashSet<>();
    for (int column = 1; column <= columns.getColumnCount(); column++) {
      if (CONVERTED.contains(columns.getColumnType(column))) {
        converted.add(column);
      }
    }
    Field sent = FieldUtils.getDeclaredField(HiveBaseResultSet.class, "row", true);
    return converted.isEmpty()
        ? rows
        : Forwarder.proxy(
            (proxy, method, args) -> {
              Object value = Forwarder.call(rows, method, args);
              return StringUtils.equalsAny(method.getName(), "getObject", "getString")
                      && converted.contains(args[0])
                      && value != null
                  ? String.valueOf(((Object[]) sent.get(rows))[(Integer) args[0] - 1])
                  : value;
            },
            ResultSet.class);
  }
}

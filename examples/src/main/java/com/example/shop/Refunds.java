package com.example.shop;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.function.Consumer;

/** A batch for Hive's own JDBC driver. It knows nothing of hivejoin. */
public final class Refunds {
  private Refunds() {}

  /** Takes a JDBC URL and a day. */
  public static void main(String[] args) throws SQLException {
    System.out.println(book(args[0], args[1], System.err::println));
  }

  /** Prices the returns of a day, and returns their total. */
  static BigDecimal book(String url, String day, Consumer<String> log) throws SQLException {
    try (Connection hive = DriverManager.getConnection(url);
        Statement statement = hive.createStatement();
        PreparedStatement insert =
            hive.prepareStatement(
                """
                -- @check products unique
                INSERT OVERWRITE TABLE refunds
                SELECT r.product, p.price
                FROM returns r JOIN products p ON r.product = p.code
                WHERE r.dt = ?""")) {
      statement.execute("CREATE TABLE IF NOT EXISTS refunds (product STRING, amount DECIMAL(8,2))");
      insert.setString(1, day);
      insert.execute();
      for (SQLWarning said = insert.getWarnings(); said != null; said = said.getNextWarning()) {
        log.accept(said.getMessage());
      }
      try (ResultSet total = statement.executeQuery("SELECT SUM(amount) FROM refunds")) {
        total.next();
        return total.getBigDecimal(1);
      }
    }
  }
}

package com.example.shop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

class RefundsTest {
  private static final String URL = "jdbc:hivejoin:";

  @Test
  void urlAloneBringsTheAccountAndTheCheck() throws SQLException {
    try (Connection hive = DriverManager.getConnection(URL);
        Statement sql = hive.createStatement()) {
      sql.execute("DROP TABLE IF EXISTS returns");
      sql.execute("DROP TABLE IF EXISTS products");
      sql.execute("CREATE TABLE returns (product STRING, dt STRING)");
      sql.execute("CREATE TABLE products (code STRING, price DECIMAL(8,2))");
      sql.execute("INSERT INTO returns VALUES ('tea', '2024-03-01'), ('gin', '2024-03-01')");
      sql.execute("INSERT INTO products VALUES ('tea', 3.50)");

      StringBuilder log = new StringBuilder();
      assertEquals(new BigDecimal("3.50"), Refunds.book(URL, "2024-03-01", log::append));
      assertTrue(log.toString().contains("unmatched keys: gin"), log::toString);

      sql.execute("INSERT INTO products VALUES ('tea', 3.75)");
      SQLException refused =
          assertThrows(SQLException.class, () -> Refunds.book(URL, "2024-03-01", log::append));
      assertEquals("23000", refused.getSQLState());
      try (ResultSet kept = sql.executeQuery("SELECT COUNT(*) FROM refunds")) {
        kept.next();
        assertEquals(1, kept.getInt(1));
      }
    }
  }
}

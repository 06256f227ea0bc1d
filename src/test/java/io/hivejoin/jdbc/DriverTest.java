package io.hivejoin.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.engine.HiveSession;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.job.Result;
import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import io.hivejoin.verify.Account;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * The connection of a test is one of our driver. Others would need the kept tables; see ServerTest.
 */
@ExtendWith(HiveExtension.class)
class DriverTest {
  private static final String JOIN = "SELECT name, title FROM person JOIN course ON course = id";

  @BeforeEach
  void makeTables(TestHive hive) {
    hive.table("person", "name|course INT\nAnn|1\nBob|2")
        .table("course", "id INT|title\n1|Math\n1|Logic");
  }

  @Test
  void accountComesAsAWarningAndByUnwrap(TestHive hive) throws SQLException {
    try (Statement statement = hive.connection().createStatement()) {
      ResultSet rows =
          statement.executeQuery("-- @check course matched 50%\n" + JOIN + " ORDER BY title;");
      assertThat(rows.next()).isTrue();
      assertThat(rows.getString("title")).isEqualTo("Logic");
      assertThat(statement.getWarnings().getMessage())
          .contains("1 matched, 1 unmatched", "repeated keys added 1 row");
      assertThat(statement.unwrap(Account.class).steps().get(0).unmatchedKeys())
          .containsExactly(new Account.Key("2", 1));
      statement.execute("SET hivejoin.account=false");
      statement.execute(JOIN);
      assertThat((Object) statement.getWarnings()).isNull();
    }
  }

  @Test
  void parametersStayText(TestHive hive) throws SQLException {
    try (PreparedStatement statement =
        hive.connection().prepareStatement("SELECT '?', ?, 5-?, ? IS NULL, YEAR(?) -- why?")) {
      statement.setString(1, "it's ${env:HOME}\\");
      statement.setInt(2, -1);
      statement.setNull(3, java.sql.Types.VARCHAR);
      assertThatThrownBy(statement::execute).hasMessageContaining("parameter 4 is not set");
      statement.setDate(4, Date.valueOf("2024-03-01"));
      ResultSet rows = statement.executeQuery();
      rows.next();
      assertThat(HiveSession.valuesOf(rows))
          .containsExactly("?", "it's ${env:HOME}\\", "6", "true", "2024");
    }
  }

  @Test
  void failedCheckStopsABatchBeforeItsWrite(TestHive hive) throws SQLException {
    try (Statement statement = hive.connection().createStatement()) {
      statement.addBatch("CREATE TABLE pairs AS " + JOIN);
      statement.addBatch("/* @check course unique */ INSERT INTO pairs " + JOIN);
      assertThatThrownBy(statement::executeBatch)
          .isInstanceOfSatisfying(
              BatchUpdateException.class,
              failure -> assertThat(failure.getUpdateCounts()).hasSize(1))
          .hasMessageContaining("course is not unique");
    }
    hive.run("SELECT COUNT(*) AS n FROM pairs").assertRows("n\n2");
  }

  @Test
  void hivesOwnErrorComesUnchanged(TestHive hive) throws SQLException {
    try (Statement statement = hive.connection().createStatement()) {
      assertThatThrownBy(() -> statement.execute("SELECT * FROM person JOIN nowhere USING (name)"))
          .isInstanceOfSatisfying(
              SQLException.class, failure -> assertThat(failure.getErrorCode()).isEqualTo(10001));
    }
  }

  @Test
  void cleanUpOfABorrowedConnectionKeepsAUsersFolder(TestHive hive, @TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("f"), "a\n");
    Job job =
        Job.sql()
            .statements("CREATE TEMPORARY TABLE t (v STRING) LOCATION '${here}'; SELECT * FROM t")
            .with("here", folder.toString());
    for (int run = 0; run < 2; run++) {
      try (Result result = Hivejoin.on(hive.connection()).run(job)) {
        assertThat(result.rows()).containsExactly(List.of("a"));
      }
    }
    assertThat(file).exists();
  }
}

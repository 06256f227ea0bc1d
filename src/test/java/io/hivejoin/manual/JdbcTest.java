package io.hivejoin.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.hivejoin.junit.HiveExtension;
import io.hivejoin.junit.TestHive;
import io.hivejoin.verify.Account;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HiveExtension.class)
class JdbcTest {
  @Test
  void statementGivesItsAccount(TestHive hive) throws SQLException {
    hive.table("student", "name|course INT\nAnn|1").table("course", "id INT|title\n1|Math");
    try (Statement statement = hive.connection().createStatement()) {
      statement.execute(
          "-- @check course matched\nSELECT name FROM student JOIN course ON course = id");
      String said = statement.getWarnings().getMessage();
      Account account = statement.unwrap(Account.class);
      assertThat(said).contains("1 matched");
      assertThat(account.steps().get(0).matched()).isEqualTo(1);
    }
  }
}

package io.hivejoin.engine.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Properties;
import org.apache.hive.jdbc.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteHiveTest {
  private static final String LIMIT = "thrift.client.max.message.size";

  @ParameterizedTest
  @ValueSource(strings = {"", "/", "/db", "/db;", "/db;ssl=true", "?a=b", "/db;ssl=true?a=b#c=/d"})
  void hivesDriverFindsTheRaisedLimitAndAllElse(String rest) throws Exception {
    String url = "jdbc:hive2://localhost:1" + rest;
    Utils.JdbcConnectionParams given = parse(url);
    Utils.JdbcConnectionParams wide = parse(RemoteHive.forWideRows(url));
    given.getSessionVars().put(LIMIT, "2147483647");
    assertThat(wide)
        .usingRecursiveComparison()
        .comparingOnlyFields("host", "port", "dbName", "sessionVars", "hiveConfs", "hiveVars")
        .isEqualTo(given);
  }

  @Test
  void usersOwnLimitStays() {
    String url = "jdbc:hive2://localhost:1/db;" + LIMIT + "=5";
    assertThat(RemoteHive.forWideRows(url)).isEqualTo(url);
  }

  private static Utils.JdbcConnectionParams parse(String url) throws Exception {
    return Utils.extractURLComponents(url, new Properties());
  }
}

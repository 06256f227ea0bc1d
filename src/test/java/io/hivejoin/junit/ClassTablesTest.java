package io.hivejoin.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(HiveExtension.class)
class ClassTablesTest {
  @BeforeAll
  static void makeTable(TestHive hive) {
    hive.table("atlas.country", "code\nNO");
  }

  @RepeatedTest(2)
  void tablesOfTheClassStayAndThoseOfATestGo(TestHive hive) {
    assertThat(hive.run("SHOW TABLES IN atlas").rows()).containsExactly(List.of("country"));
    assertThatThrownBy(() -> hive.table("atlas.country", "code\nSE"))
        .hasMessageContaining("did not make");
    hive.run("CREATE TABLE atlas.town (name STRING); CREATE DATABASE mine");
  }
}

package io.hivejoin.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallsTest {
  private static String renamed(String text) {
    return HqlStatement.of(text).withCalls(Set.of("f"), name -> "db." + name).text();
  }

  @Test
  void everyCallIsRenamed() {
    assertThat(renamed("SELECT F(f (a)),`f`(b)\nFROM t"))
        .isEqualTo("SELECT db.f(db.f (a)),db.f(b)\nFROM t");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT f, 'f(a)', other.f(a), ff(a) FROM f",
        "CREATE TABLE IF NOT EXISTS f (a INT)",
        "INSERT INTO f (a) VALUES (1)"
      })
  void nothingElseIs(String text) {
    assertThat(renamed(text)).isEqualTo(text);
  }
}

package io.hivejoin.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Script;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HiveVersionTest {
  @ParameterizedTest
  @CsvSource({"3.1.3, HIVE_3", "3.1.3-amzn-5, HIVE_3", "4.0.1, HIVE_4", "4.2.0, HIVE_4"})
  void knownVersionsAreTaken(String number, HiveVersion version) {
    assertThat(HiveVersion.of("Apache Hive", number)).isEqualTo(version);
  }

  @ParameterizedTest
  @CsvSource({
    "Apache Hive, 2.3.10",
    "Apache Hive, 3.0.0",
    "Apache Hive, 40.0",
    "Apache Hive, Unknown",
    "Spark SQL, 3.1.2"
  })
  void othersAreRefusedByName(String product, String number) {
    assertThatThrownBy(() -> HiveVersion.of(product, number))
        .hasMessageContainingAll(product + " " + number, "Hive 3.1 and 4");
  }

  /** Each must stand alone for Beeline's {@code -i}, and HiveQL has no include. */
  @Test
  void initScriptsDifferOnlyInTheirGuards() {
    assertThat(afterGuards(HiveVersion.HIVE_3))
        .isNotEmpty()
        .isEqualTo(afterGuards(HiveVersion.HIVE_4));
  }

  private static List<String> afterGuards(HiveVersion version) {
    return Script.builtIn(version.initScript()).statements().stream()
        .map(HqlStatement::text)
        .dropWhile(text -> !text.equals("SET hive.auto.convert.join=true"))
        .toList();
  }
}

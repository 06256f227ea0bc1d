package io.hivejoin.engine.server;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SecretsTest {
  @Test
  void shortPasswordIsHiddenOnlyWhereItStandsAlone() {
    assertThat(Secrets.hide("hivejoin: jdbc:hive2://h refused hive.x for 'hive'.", "", "hive"))
        .isEqualTo("hivejoin: jdbc:hive2://h refused hive.x for '***'.");
    assertThat(Secrets.hide("hivejoin: not hivejoin.", "", "hivejoin"))
        .isEqualTo("hivejoin: not ***.");
  }

  @Test
  void urlsSecretsAreHiddenWholeOrCutOff() {
    String url = "jdbc:hive2://ann:pw@h/db;password=hive;trustStorePassword=hive-and-more";
    assertThat(Secrets.hide(url, url, ""))
        .isEqualTo("jdbc:hive2://ann:***@h/db;password=***;trustStorePassword=***");
    assertThat(Secrets.hide("'h/db;trustStorePassword=hive-an…' is odd", url, ""))
        .isEqualTo("'h/db;trustStorePassword=***' is odd");
    assertThat(Secrets.hide("xs3cr3t-$1y", "", "s3cr3t-$1")).isEqualTo("x***y");
  }
}

package io.hivejoin.engine;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.text.Excerpt;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Map;

/** The versions of Hive that hivejoin runs on, and all that a session must do otherwise on each. */
public enum HiveVersion {
  HIVE_3("3.1.", "init-hive3"),
  HIVE_4("4.", "init");

  /** Hive 4's setting that keeps the optimizer from some of its rules, by a pattern. */
  public static final String EXCLUDED_RULES = "hive.cbo.rule.exclusion.regex";

  private final String prefix;
  private final String initScript;

  HiveVersion(String prefix, String initScript) {
    this.prefix = prefix;
    this.initScript = initScript;
  }

  /** Asks the server, and refuses one whose wrong answers we have no guards for. */
  public static HiveVersion of(HiveSession session) {
    try {
      DatabaseMetaData server = session.connection().getMetaData();
      return of(server.getDatabaseProductName(), server.getDatabaseProductVersion());
    } catch (SQLException e) {
      throw new RunFailedException("the server does not tell its version: " + e.getMessage(), e);
    }
  }

  /** Spark and Impala speak the same protocol, and have versions 3 and 4 too. */
  static HiveVersion of(String product, String number) {
    for (HiveVersion version : values()) {
      if (product.equals("Apache Hive") && number.startsWith(version.prefix)) {
        return version;
      }
    }
    throw new RunFailedException(
        "the server is "
            + Excerpt.of(product + " " + number)
            + ", but hivejoin runs only on Apache Hive 3.1 and 4. Name such a server, or leave"
            + " out --url and HIVEJOIN_URL to run on embedded Hive");
  }

  /** Returns the name of the script in {@code hql/} that prepares a session. */
  String initScript() {
    return initScript;
  }

  /** Returns whether a condition on one side alone is safe in the {@code ON} of a full join. */
  public boolean testsOneSideOfAFullJoin() {
    return this != HIVE_3;
  }

  /**
   * Returns the settings under which the optimizer moves no column across a join. Takes the pattern
   * of the rules that do so in Hive 4. Hive 3 has them only on a path that is off by default.
   */
  public Map<String, String> keepingColumnsInPlace(String rules, HiveSession session) {
    return switch (this) {
      case HIVE_3 -> Map.of("hive.cbo.returnpath.hiveop", "false");
      case HIVE_4 -> Map.of(EXCLUDED_RULES, rules + "|" + session.setting(EXCLUDED_RULES));
    };
  }
}

package io.hivejoin.engine;

import com.google.common.base.Throwables;
import org.apache.commons.lang3.StringUtils;

/** Knows the words in which a server's authorization refuses a statement. */
public final class Denials {
  private static final String NOT_WHITELISTED = "not in list of params that are allowed";

  private Denials() {}

  /** Returns whether a statement failed because its user lacks a right. */
  public static boolean isOne(Throwable failure) {
    return says(failure, "HiveAccessControlException", "does not have following privileges");
  }

  /** Returns whether a statement failed because users may not change a setting. */
  static boolean isOfSetting(Throwable failure) {
    return says(failure, NOT_WHITELISTED);
  }

  private static boolean says(Throwable failure, String... phrases) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(cause -> StringUtils.containsAny(cause.getMessage(), phrases));
  }

  /** Returns a sentence to follow Hive's message, which names the right or setting; maybe none. */
  static String adviceFor(String message) {
    if (message.contains(NOT_WHITELISTED)) {
      return ". An administrator can add it to hive.security.authorization.sqlstd.confwhitelist.append";
    }
    if (message.contains("OBJECT OWNERSHIP] on Object [type=DATABASE")) {
      return ". Even a temporary table needs a database that you own; everybody owns default";
    }
    return "";
  }
}

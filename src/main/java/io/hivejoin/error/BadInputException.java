package io.hivejoin.error;

import org.jspecify.annotations.Nullable;

/** An input is missing, unreadable or malformed. */
public final class BadInputException extends HivejoinException {
  private static final long serialVersionUID = 1L;
  private static final String OPEN = "[bad input] ";
  private static final String CLOSE = " [end of hivejoin's message]";

  public BadInputException(String message) {
    super(message, null);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Returns the failure to throw inside Hive, which hands on only the text of an exception. */
  public static BadInputException inHive(String message) {
    return new BadInputException(OPEN + message + CLOSE);
  }

  /** Returns the message that {@link #inHive} put into one of Hive's error texts, if any. */
  public static @Nullable String foundIn(String hiveError) {
    int open = hiveError.indexOf(OPEN);
    int close = hiveError.indexOf(CLOSE, open);
    return open < 0 || close < 0 ? null : hiveError.substring(open + OPEN.length(), close);
  }

  @Override
  public int exitStatus() {
    return 3;
  }
}

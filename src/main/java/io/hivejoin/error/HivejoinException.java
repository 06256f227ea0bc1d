package io.hivejoin.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user. */
public abstract class HivejoinException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  HivejoinException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Returns the exit status of the command line for this failure. */
  public abstract int exitStatus();
}

package io.hivejoin.error;

/** Hive or the connection failed, the run was cancelled, or the result could not be written. */
public final class RunFailedException extends HivejoinException {
  private static final long serialVersionUID = 1L;

  public RunFailedException(String message) {
    super(message, null);
  }

  public RunFailedException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  public int exitStatus() {
    return 4;
  }
}

package io.hivejoin.error;

/** The call itself is wrong: an option, a column, a variable or an output. */
public final class WrongCallException extends HivejoinException {
  private static final long serialVersionUID = 1L;

  public WrongCallException(String message) {
    super(message, null);
  }

  public WrongCallException(String message, Throwable cause) {
    super(message, cause);
  }

  @Override
  public int exitStatus() {
    return 2;
  }
}

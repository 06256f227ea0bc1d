package io.hivejoin.error;

/** The run finished, but a check of its result failed. */
public class CheckFailedException extends HivejoinException {
  private static final long serialVersionUID = 1L;

  public CheckFailedException(String message) {
    super(message, null);
  }

  @Override
  public int exitStatus() {
    return 1;
  }
}

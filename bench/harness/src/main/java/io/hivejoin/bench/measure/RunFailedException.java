package io.hivejoin.bench.measure;

/** A contender failed, took too long or wrote no result. */
public final class RunFailedException extends Exception {
  private static final long serialVersionUID = 1;

  RunFailedException(String message) {
    super(message);
  }
}

package io.hivejoin.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message is written for the user. */
public abstract class HivejoinException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private String notes = "";

  HivejoinException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** Returns the exit status of the command line for this failure. */
  public abstract int exitStatus();

  /** Adds lines to the message, for what a caller further up knows. */
  public final void addNote(String note) {
    notes += note.isEmpty() ? "" : "\n" + note;
  }

  /** Returns the lines that were added, each after a line break. */
  public final String notes() {
    return notes;
  }

  @Override
  public final String getMessage() {
    return super.getMessage() + notes;
  }
}

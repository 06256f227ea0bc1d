package io.hivejoin.bench.contender;

import io.hivejoin.bench.common.Job;
import java.io.IOException;
import java.nio.file.Path;

/** A program to time. {@link Contenders} lists them. */
public interface Contender {
  /** The largest heap that any contender gets. */
  String HEAP = "4g";

  /** The part that a contender plays in the table. */
  enum Role {
    /** A way to run hivejoin: it gets a column of ratios. */
    SUBJECT,
    /** The ratios are to the fastest of these. */
    RIVAL,
    /** Shown, but in no ratio. */
    LIMIT
  }

  String name();

  Role role();

  default boolean supports(Job job) {
    return true;
  }

  /**
   * Says how to run a job. This is not timed.
   *
   * @param data holds a folder for each input
   * @param work the process's working folder, removed after the run
   */
  Launch launch(Job job, Path data, Path work) throws IOException;
}

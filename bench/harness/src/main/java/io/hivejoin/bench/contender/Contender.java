package io.hivejoin.bench.contender;

import io.hivejoin.bench.common.Job;
import java.io.IOException;
import java.nio.file.Path;

/** A program to time. {@link Contenders} lists them. */
public interface Contender {
  /** The largest heap that any contender gets. */
  String HEAP = "4g";

  /** The part that a contender plays in the tables. */
  enum Role {
    /** hivejoin in a new process, with no option. */
    PLAIN,
    /** The same with one more option. */
    OPTION,
    /** hivejoin on its warm server. */
    SERVER,
    /** Another engine. */
    PEER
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
  Launch launch(Job job, Path data, Path work) throws IOException, InterruptedException;

  /** Ends what the contender has kept running between its runs. */
  default void finish() throws IOException, InterruptedException {}
}

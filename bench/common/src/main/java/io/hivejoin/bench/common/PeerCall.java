package io.hivejoin.bench.common;

import java.nio.file.Path;
import java.util.List;

/**
 * The command line of a peer.
 *
 * @param data holds a folder for each input of the job
 * @param work a private folder for the peer's scratch files and its {@link #result()}
 */
public record PeerCall(Job job, Path data, Path work) {
  /** The number of tasks that a peer runs at once. */
  public static final int CORES = Runtime.getRuntime().availableProcessors();

  public static PeerCall parse(String[] arguments) {
    if (arguments.length != 3) {
      throw new IllegalArgumentException("expected JOB DATA_FOLDER WORK_FOLDER");
    }
    return new PeerCall(Job.valueOf(arguments[0]), Path.of(arguments[1]), Path.of(arguments[2]));
  }

  public List<String> toArguments() {
    return List.of(job.name(), data.toString(), work.toString());
  }

  /** The file, or folder of files, that gets the rows: tab-separated, with no header. */
  public Path result() {
    return work.resolve("result");
  }
}

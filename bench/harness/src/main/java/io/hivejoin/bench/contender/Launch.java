package io.hivejoin.bench.contender;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A process to start, and where it leaves its rows.
 *
 * @param environment added to the harness's own
 * @param result a file, or a folder of them: tab-separated text, unless the job writes Parquet
 * @param export a command that makes the result afterwards, outside the time; or nothing
 */
public record Launch(
    List<String> command,
    Map<String, String> environment,
    Path result,
    boolean hasHeader,
    List<String> export) {

  Launch with(String variable, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(variable, value);
    return new Launch(command, more, result, hasHeader, export);
  }

  /** Runs the export, if there is one. */
  public void exportRows(Path work) throws IOException, InterruptedException {
    if (!export.isEmpty()) {
      Untimed.run(export, environment, work);
    }
  }
}

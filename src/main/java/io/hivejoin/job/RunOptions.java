package io.hivejoin.job;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.text.ReadOptions;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** How a job's inputs are read, where its result goes, and how that is checked. */
public final class RunOptions {
  public ReadOptions reading = ReadOptions.NONE;
  public final Map<String, ReadOptions> readingByInput = new HashMap<>();
  public @Nullable String output;
  public @Nullable String into;
  public @Nullable String rejects;
  public @Nullable String report;
  public @Nullable String expect;
  public @Nullable String scratch;
  public @Nullable Long mapJoinLimit;
  public boolean force;
  public boolean sort;
  public boolean verify;
  public boolean strict;
  Duration timeout = Duration.ofMillis(Long.MAX_VALUE);
  public ObjDoubleConsumer<String> progress = (stage, share) -> {};

  /** Starts from the defaults. */
  public RunOptions() {}

  /** Changes how all inputs are read, as in {@code read(how -> how.encoding("GBK"))}. */
  public RunOptions read(UnaryOperator<ReadOptions> change) {
    reading = change.apply(reading);
    return this;
  }

  /** Changes how one input is read. */
  public RunOptions read(String input, UnaryOperator<ReadOptions> change) {
    readingByInput.put(input, change.apply(readingByInput.getOrDefault(input, ReadOptions.NONE)));
    return this;
  }

  /**
   * Writes the result to a file: comma-separated if its name ends in {@code .csv}, else by tabs.
   */
  public RunOptions output(String file) {
    output = file;
    return this;
  }

  /** Keeps the result as a Hive table. */
  public RunOptions into(String table) {
    if (!table.matches("(\\w+\\.)?\\w+")) {
      throw new WrongCallException("--into takes TABLE or DB.TABLE, of letters, digits and _");
    }
    into = table;
    return this;
  }

  /** Lets the run go on past bad records, and writes them to a file. */
  public RunOptions rejects(String file) {
    rejects = file;
    return this;
  }

  /** Writes the account to a {@code .json} or {@code .html} file. */
  public RunOptions report(String file) {
    if (!file.matches("(?is).*\\.(json|html?)")) {
      throw new WrongCallException("the name of a --report ends in .json or .html");
    }
    report = file;
    return this;
  }

  /** Compares the result with the rows of a file. */
  public RunOptions expect(String file) {
    expect = file;
    return this;
  }

  /** Names a folder that both this process and a remote server can read and write. */
  public RunOptions scratch(String uri) {
    scratch = uri;
    return this;
  }

  /** Sets the size of text up to which a hinted table is held in memory. */
  public RunOptions mapJoinLimit(long bytes) {
    mapJoinLimit = bytes;
    return this;
  }

  /** Replaces output files and a table that exist; never an input or a folder. */
  public RunOptions force() {
    force = true;
    return this;
  }

  /** Sorts the result by its columns, from the first. */
  public RunOptions sort() {
    sort = true;
    return this;
  }

  /** Computes the result again by another plan, and compares. */
  public RunOptions verify() {
    verify = true;
    return this;
  }

  /** Fails if a row of the first input finds no match, and never guesses a header. */
  public RunOptions strict() {
    strict = true;
    return this;
  }

  public RunOptions timeout(Duration limit) {
    timeout = limit;
    return this;
  }

  /** Is told, on another thread, what the run is doing and the share of that which is done. */
  public RunOptions onProgress(ObjDoubleConsumer<String> listener) {
    progress = listener;
    return this;
  }
}

package io.hivejoin.job;

import io.hivejoin.error.WrongCallException;
import io.hivejoin.run.Options;
import io.hivejoin.text.ReadOptions;
import java.time.Duration;
import java.util.function.ObjDoubleConsumer;
import java.util.function.UnaryOperator;

/** How a job's inputs are read, where its result goes, and how that is checked. */
public final class RunOptions {
  final Options chosen = new Options();

  /** Starts from the defaults. */
  public RunOptions() {}

  /** Changes how all inputs are read, as in {@code read(how -> how.encoding("GBK"))}. */
  public RunOptions read(UnaryOperator<ReadOptions> change) {
    chosen.reading = change.apply(chosen.reading);
    return this;
  }

  /** Changes how one input is read. */
  public RunOptions read(String input, UnaryOperator<ReadOptions> change) {
    chosen.readingByInput.put(
        input, change.apply(chosen.readingByInput.getOrDefault(input, ReadOptions.NONE)));
    return this;
  }

  /**
   * Writes the result to a file: {@code .csv}, {@code .parquet}, {@code .orc}, {@code .xlsx}, or
   * else text with tabs.
   */
  public RunOptions output(String file) {
    chosen.output = file;
    return this;
  }

  /** Keeps the result as a Hive table. */
  public RunOptions into(String table) {
    if (!table.matches("(\\w+\\.)?\\w+")) {
      throw new WrongCallException("--into takes TABLE or DB.TABLE, of letters, digits and _");
    }
    chosen.into = table;
    return this;
  }

  /** Has {@link #into} publish one partition. Call it for each partition column. */
  public RunOptions partition(String column, String value) {
    if (chosen.partition.put(column, value) != null) {
      throw new WrongCallException("--partition names " + column + " twice");
    }
    return this;
  }

  /** Runs among the kept tables. On a server, a run always sees the server's. */
  public RunOptions kept() {
    chosen.kept = true;
    return this;
  }

  /** Gives joins no account, unless a check of their statement needs it. */
  public RunOptions noAccount() {
    chosen.account = false;
    return this;
  }

  /** Lets the run go on past bad records, and writes them to a file. */
  public RunOptions rejects(String file) {
    chosen.rejects = file;
    return this;
  }

  /** Writes the account to a {@code .json} or {@code .html} file. */
  public RunOptions report(String file) {
    if (!file.matches("(?is).*\\.(json|html?)")) {
      throw new WrongCallException("the name of a --report ends in .json or .html");
    }
    chosen.report = file;
    return this;
  }

  /** Compares the result with the rows of a file. */
  public RunOptions expect(String file) {
    chosen.expect = file;
    return this;
  }

  /** Names a folder that both this process and a remote server can read and write. */
  public RunOptions scratch(String uri) {
    chosen.scratch = uri;
    return this;
  }

  /** Sets the size of text up to which a hinted table is held in memory. */
  public RunOptions mapJoinLimit(long bytes) {
    chosen.mapJoinLimit = bytes;
    return this;
  }

  /** Replaces output files and a table that exist; never an input or a folder. */
  public RunOptions force() {
    chosen.force = true;
    return this;
  }

  /** Sorts the result by its columns, from the first. */
  public RunOptions sort() {
    chosen.sort = true;
    return this;
  }

  /** Computes the result again by another plan, and compares. */
  public RunOptions verify() {
    chosen.verify = true;
    return this;
  }

  /**
   * Fails if a row finds no match in a join, or a join is not accounted; and never guesses a
   * header.
   */
  public RunOptions strict() {
    chosen.strict = true;
    return this;
  }

  public RunOptions timeout(Duration limit) {
    chosen.timeout = limit;
    return this;
  }

  /** Is told, on another thread, what the run is doing and the share of that which is done. */
  public RunOptions onProgress(ObjDoubleConsumer<String> listener) {
    chosen.progress = listener;
    return this;
  }
}

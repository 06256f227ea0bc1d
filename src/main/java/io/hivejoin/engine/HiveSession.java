package io.hivejoin.engine;

import io.hivejoin.error.HivejoinException;
import io.hivejoin.error.RunFailedException;
import io.hivejoin.hive.RecordInputFormat;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.query.TableName;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hive.jdbc.HiveStatement;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection. Interrupting the thread cancels the one under way. */
public final class HiveSession implements AutoCloseable {
  /** Takes the rows of a statement that has some. */
  public interface RowConsumer {
    void accept(ResultSet rows) throws SQLException, IOException;
  }

  private final Connection connection;
  private final boolean borrowed;
  private final Ownership ownership = new Ownership(this);
  private final Loan loan = new Loan();
  private DoubleConsumer progress = share -> {};
  private Runnable beforeUnsplit = () -> {};
  private Function<HqlStatement, Runnable> observer = statement -> () -> {};
  private Function<HqlStatement, String> adapter = HqlStatement::text;
  private volatile @Nullable Statement running;
  private volatile boolean cancelled;
  private boolean prepared;

  /** A borrowed connection stays open, and gets its settings back. */
  public HiveSession(Connection connection, boolean borrowed) {
    this.connection = connection;
    this.borrowed = borrowed;
  }

  public Connection connection() {
    return connection;
  }

  public Ownership ownership() {
    return ownership;
  }

  /** Takes what is to be done before a statement is tried again with its files unsplit. */
  public void beforeUnsplit(Runnable action) {
    beforeUnsplit = action;
  }

  /** Takes what sees each statement before it is sent, and returns what to do if it succeeds. */
  public void observe(Function<HqlStatement, Runnable> newObserver) {
    observer = newObserver;
  }

  /** Returns true only the first time. Our server prepares a session before a run asks for it. */
  boolean takePreparation() {
    boolean first = !prepared;
    prepared = true;
    return first;
  }

  /** Takes what gives the text to send for each statement. */
  void adapt(Function<HqlStatement, String> newAdapter) {
    adapter = newAdapter;
  }

  /** Returns a session that borrows this one's connection, under the same observer. */
  public HiveSession lend() {
    HiveSession borrower = new HiveSession(connection, true);
    borrower.observe(observer);
    return borrower;
  }

  /** Takes the share of a running statement that is done, from 0 to 1. */
  public void onProgress(DoubleConsumer listener) {
    progress = listener;
  }

  public void execute(String statement) {
    execute(HqlStatement.of(statement));
  }

  public void execute(HqlStatement statement) {
    execute(statement, rows -> {});
  }

  public void execute(HqlStatement statement, RowConsumer consumer) {
    execute(statement, consumer, () -> {});
  }

  /** Calls {@code watcher} several times a second. If that throws, the statement is cancelled. */
  public void execute(HqlStatement statement, RowConsumer consumer, Runnable watcher) {
    if (borrowed) {
      loan.note(statement, this, () -> run(statement, consumer, watcher));
    } else {
      run(statement, consumer, watcher);
    }
  }

  private void run(HqlStatement statement, RowConsumer consumer, Runnable watcher) {
    send(
        statement,
        text -> {
          // Closing a statement that still runs cancels it on the server.
          try (Statement jdbc = connection.createStatement()) {
            running = jdbc;

            if (jdbc instanceof HiveStatement hive) {
              hive.setInPlaceUpdateStream(
                  new ProgressStream(
                      share -> {
                        watcher.run();
                        progress.accept(share);
                      }));
            }
            if (jdbc.execute(text)) {
              consumer.accept(jdbc.getResultSet());
            }
            return true;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          } finally {
            running = null;
          }
        });
  }

  /** A call of Hive's driver. */
  public interface Call<T> {
    T make(String text) throws SQLException;
  }

  /**
   * Makes the call that runs a statement. If a reader finds that a file's lines are not its
   * records, the statement has failed without effect, and is tried again with its files unsplit.
   */
  public <T> T send(HqlStatement statement, Call<T> call) {
    for (boolean first = true; ; first = false) {
      CancellableThread.check();
      if (cancelled) {
        throw new RunFailedException("cancelled");
      }
      try {
        String text = adapter.apply(statement);
        Runnable succeeded = observer.apply(statement);
        T outcome = call.make(text);
        succeeded.run();
        return outcome;
      } catch (SQLException e) {
        HivejoinException failure = Failures.of(statement, e);
        if (!first || !failure.getMessage().contains(RecordInputFormat.NEEDS_UNSPLIT)) {
          throw failure;
        }
      }
      beforeUnsplit.run();
      stopSplitting();
    }
  }

  /** Hadoop's own setting is on a secured server's whitelist, but slows other formats too. */
  private void stopSplitting() {
    try {
      execute("SET " + RecordInputFormat.SPLIT + "=false");
    } catch (RunFailedException refused) {
      if (!Denials.isOfSetting(refused)) {
        throw refused;
      }
      execute("SET " + FileInputFormat.SPLIT_MINSIZE + "=" + Long.MAX_VALUE);
    }
  }

  /** Cancels, from another thread, the statement under way and all until {@link #resume}. */
  public void cancel() throws SQLException {
    cancelled = true;
    Statement current = running;
    if (current != null) {
      current.cancel();
    }
  }

  public void resume() {
    cancelled = false;
  }

  /** Returns all rows of a small result, as text. */
  public List<List<@Nullable String>> query(HqlStatement statement) {
    List<List<@Nullable String>> found = new ArrayList<>();
    execute(
        statement,
        rows -> {
          while (rows.next()) {
            found.add(valuesOf(rows));
          }
        });
    return found;
  }

  /** Returns the first column of a small result. */
  public List<String> column(HqlStatement statement) {
    return query(statement).stream().map(row -> String.valueOf(row.get(0))).toList();
  }

  public static List<@Nullable String> valuesOf(ResultSet row) throws SQLException {
    List<@Nullable String> values = new ArrayList<>();
    for (int column = 1, count = row.getMetaData().getColumnCount(); column <= count; column++) {
      values.add(row.getString(column));
    }
    return values;
  }

  /** Takes a URI, since ADD JAR splits a path at spaces. */
  void addJar(String uri) {
    if (borrowed) {
      // The session outlasts the file, and Hive would then start tasks without it. This stays set.
      execute("SET hiveconf:hive.resource.use.hdfs.location=false");
    }
    execute("ADD JAR " + uri);
  }

  /** Returns the value of a setting, or the empty text. */
  public String setting(String name) {
    return column(HqlStatement.of("SET " + name)).stream()
        .findFirst()
        .map(line -> StringUtils.substringAfter(line, name + "="))
        .orElse("");
  }

  public boolean isCostBased() {
    return !setting("hive.cbo.enable").equalsIgnoreCase("false");
  }

  /** Does something under other settings, and then puts the present ones back. */
  public <T> T under(Map<String, String> settings, Supplier<T> action) {
    Map<String, String> before = new LinkedHashMap<>();
    settings.forEach(
        (name, value) -> {
          before.put(name, setting(name));
          execute("SET " + name + "=" + value);
        });
    try {
      return action.get();
    } finally {
      restore(before);
    }
  }

  /** Sets settings back. */
  public void restore(Map<String, String> settings) {
    cleanUp(
        settings.entrySet().stream()
            .map(
                setting ->
                    setting.getValue().isEmpty()
                        ? "RESET " + setting.getKey()
                        : "SET " + setting.getKey() + "=" + setting.getValue())
            .toList());
  }

  /** Runs statements even if the run is cancelled, and hides no failure that came first. */
  public void cleanUp(List<String> statements) {
    boolean interrupted = CancellableThread.takeCancellation();
    try (Statement jdbc = connection.createStatement()) {
      for (String statement : statements) {
        jdbc.execute(statement);
      }
    } catch (SQLException lost) {
      // A server drops the session of a lost connection itself.
    } finally {
      if (interrupted) {
        CancellableThread.cancelAgain();
      }
    }
  }

  /** Returns whether a name means a temporary table. One may hide a kept table. */
  public boolean isTemporary(TableName table) {
    try {
      // No comment or property can stand at the start of the definition.
      return column(HqlStatement.of("SHOW CREATE TABLE " + table.hql()))
          .get(0)
          .startsWith("CREATE TEMPORARY ");
    } catch (RunFailedException missing) {
      return false;
    }
  }

  @Override
  public void close() {
    boolean interrupted = CancellableThread.takeCancellation();
    try {
      if (borrowed) {
        loan.undo(this);
      } else {
        connection.close();
      }
    } catch (SQLException | RunFailedException lost) {
      // A server drops the session of a lost connection itself.
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}

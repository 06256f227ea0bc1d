package io.hivejoin.engine;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.Hql;
import io.hivejoin.script.HqlStatement;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.hive.jdbc.HiveStatement;
import org.apache.hive.jdbc.logs.InPlaceUpdateStream;
import org.apache.hive.service.rpc.thrift.TProgressUpdateResp;
import org.jspecify.annotations.Nullable;

/** Runs statements on one connection. Interrupting the thread cancels the one under way. */
public final class HiveSession implements AutoCloseable {
  /** Takes the rows of a statement that has some. */
  public interface RowConsumer {
    void accept(ResultSet rows) throws SQLException, IOException;
  }

  private static final int FETCH_ROWS = 10_000;

  private final Connection connection;
  private final boolean borrowed;
  private final Deque<String> temporaryTables = new ArrayDeque<>();
  private final Map<String, String> earlierSettings = new LinkedHashMap<>();
  private DoubleConsumer progress = share -> {};

  /** A borrowed connection stays open, and gets its settings back. */
  public HiveSession(Connection connection, boolean borrowed) {
    this.connection = connection;
    this.borrowed = borrowed;
  }

  public Connection connection() {
    return connection;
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
    CancellableThread.check();
    rememberSetting(statement);
    // Closing a statement that still runs cancels it on the server.
    try (Statement jdbc = connection.createStatement()) {
      jdbc.setFetchSize(FETCH_ROWS);
      if (jdbc instanceof HiveStatement hive) {
        hive.setInPlaceUpdateStream(new ProgressStream(progress));
      }
      if (jdbc.execute(statement.text())) {
        consumer.accept(jdbc.getResultSet());
      }
    } catch (SQLException e) {
      throw Failures.of(statement, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    String table = statement.temporaryTable();
    if (table != null) {
      temporaryTables.push(table);
    }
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

  private void rememberSetting(HqlStatement statement) {
    if (borrowed
        && statement.startsWith(
            "SET hive\\.\\S+\\s*=\\s*\\S*", "SET hivejoin\\.\\S+\\s*=\\s*\\S*")) {
      String name =
          StringUtils.substringBefore(statement.text().substring("SET".length()), "=").strip();
      if (!earlierSettings.containsKey(name)) {
        earlierSettings.put(name, setting(name));
      }
    }
  }

  /** Drops the temporary tables made so far, so that a script can run again. */
  public void dropTemporaryTables() {
    // Each name once, and only while it is temporary: it may hide a permanent table.
    for (String table : new LinkedHashSet<>(temporaryTables)) {
      if (isTemporary(table)) {
        execute("DROP TABLE " + Hql.name(table));
      }
    }
    temporaryTables.clear();
  }

  private boolean isTemporary(String table) {
    try {
      return query(HqlStatement.of("DESCRIBE EXTENDED " + Hql.name(table)))
          .toString()
          .contains("temporary:true");
    } catch (RunFailedException dropped) {
      return false;
    }
  }

  @Override
  public void close() {
    boolean interrupted = CancellableThread.takeCancellation();
    try {
      if (borrowed) {
        dropTemporaryTables();
        earlierSettings.forEach(
            (name, value) ->
                execute(value.isEmpty() ? "RESET " + name : "SET " + name + "=" + value));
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

  private static final class ProgressStream implements InPlaceUpdateStream {
    private final EventNotifier notifier = new EventNotifier();
    private final DoubleConsumer listener;

    ProgressStream(DoubleConsumer listener) {
      this.listener = listener;
    }

    @Override
    public void update(@Nullable TProgressUpdateResp response) {
      // The driver calls this each time that it has asked whether the statement is done.
      CancellableThread.check();
      if (response != null) {
        listener.accept(response.getProgressedPercentage());
      }
    }

    @Override
    public EventNotifier getEventNotifier() {
      return notifier;
    }
  }
}

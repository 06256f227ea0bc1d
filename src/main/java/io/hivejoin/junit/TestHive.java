package io.hivejoin.junit;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hivejoin.error.BadInputException;
import io.hivejoin.script.Script;
import io.hivejoin.testing.TestSession;
import io.hivejoin.testing.TextTable;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;

/** One test's Hive. All that the test makes there is gone when it ends. */
public final class TestHive implements AutoCloseable {
  private final TestSession session;
  private boolean closed;

  TestHive(TestSession session) {
    this.session = session;
  }

  /** Returns the connection, with hivejoin's functions ready. Do not close it. */
  public Connection connection() {
    return session.connection();
  }

  /**
   * Adds the rows of a text to a table: a header, then a row a line, separated by tabs, {@code |},
   * semicolons or commas. If there is no such table, it is made, and a column is a string unless
   * its type follows its name, as in {@code age INT}.
   */
  public TestHive table(String name, String text) {
    session.fill(name, TextTable.parse(text));
    return this;
  }

  /** Does the same with the text of a file. */
  public TestHive table(String name, Path file) {
    session.fill(name, TextTable.read(file));
    return this;
  }

  /** Does the same with a text on the class path. */
  public TestHive tableFromResource(String name, String resource) {
    return table(name, textOf(resource));
  }

  /** Sets a variable for what runs next. Inside quotes its value stays text. */
  public TestHive set(String variable, Object value) {
    session.set(variable, value.toString());
    return this;
  }

  /** Sets one of Hive's settings, or a name that scripts read as <code>${hiveconf:name}</code>. */
  public TestHive hiveconf(String setting, Object value) {
    session.hiveconf(setting, value.toString());
    return this;
  }

  /** Runs one or more statements, and returns what the last one gave. */
  public QueryResult run(String hql) {
    return new QueryResult(session.run(Script.parse(TestSession.INLINE, hql)));
  }

  /** Runs a script, and returns what its last statement gave. */
  public QueryResult run(Path script) {
    return new QueryResult(session.run(TestSession.read(script)));
  }

  /** Does the same with a script on the class path. */
  public QueryResult runResource(String resource) {
    return new QueryResult(
        session.run(Script.parse(StringUtils.removeStart(resource, "/"), textOf(resource))));
  }

  private static String textOf(String resource) {
    try {
      return IOUtils.resourceToString(
          StringUtils.removeStart(resource, "/"),
          UTF_8,
          Thread.currentThread().getContextClassLoader());
    } catch (IOException e) {
      throw new BadInputException(resource + ": no such resource on the class path", e);
    }
  }

  /** For the extension. */
  @Override
  public void close() {
    if (!closed) {
      closed = true;
      session.close();
    }
  }
}

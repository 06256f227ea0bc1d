package io.hivejoin.engine.embedded;

import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.hive.ql.ddl.DDLSemanticAnalyzerFactory;
import org.apache.hadoop.hive.ql.ddl.DDLTask;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.slf4j.LoggerFactory;

/** Readies on a second core what Hive's first statement would wait for. */
final class WarmUp {
  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private WarmUp() {}

  static void start() {
    if (!STARTED.getAndSet(true)) {
      // SLF4J complains on standard error if a second thread logs while it starts.
      LoggerFactory.getILoggerFactory();
      Thread thread = new Thread(WarmUp::run, "hivejoin-warm-up");
      thread.setDaemon(true);
      thread.start();
    }
  }

  /**
   * None of these initializes Hive's types or functions, whose cycles could deadlock two threads.
   */
  private static void run() {
    try {
      new ParseDriver().parse("SELECT a FROM b JOIN c ON d = e");
      // Each scans Hive's jar for its subclasses.
      Class.forName(DDLSemanticAnalyzerFactory.class.getName());
      Class.forName(DDLTask.class.getName());
    } catch (ParseException | ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }
}

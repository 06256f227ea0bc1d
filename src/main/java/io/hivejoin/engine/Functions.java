package io.hivejoin.engine;

import static java.util.Objects.requireNonNull;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.HqlStatement;
import java.io.InputStream;
import java.util.function.Supplier;

/** Runs {@code init.hql} in a session, and sees that the server has the classes that it names. */
public final class Functions {
  private Functions() {}

  /** Takes a way to put the UDF jar where the server can read it, which returns its URI. */
  public static void prepare(HiveSession session, Engine engine, Supplier<String> uploadJar) {
    boolean installed = !engine.isEmbedded() && areInstalled(session);
    boolean jarSeen = engine.isEmbedded();
    for (HqlStatement statement : InitScript.statementsFor(session, engine)) {
      if (!statement.startsWith("CREATE") || (jarSeen && !installed)) {
        session.execute(statement);
      } else if (!installed) {
        createFirstFunction(session, statement, uploadJar);
        jarSeen = true;
      }
    }
  }

  /** Calling an installed function also adds its jar to the session, for the table formats. */
  private static boolean areInstalled(HiveSession session) {
    if (session
        .column(HqlStatement.of("DESCRIBE FUNCTION hj_row"))
        .toString()
        .contains("does not exist")) {
      return false;
    }
    session.execute("EXPLAIN SELECT hj_row()");
    return true;
  }

  private static void createFirstFunction(
      HiveSession session, HqlStatement create, Supplier<String> uploadJar) {
    try {
      session.execute(create);
    } catch (RunFailedException noClass) {
      try {
        session.addJar(uploadJar.get());
        session.execute(create);
      } catch (RunFailedException refused) {
        throw new RunFailedException(
            "the server lacks hivejoin's functions, and adding them failed ("
                + refused.getMessage()
                + "). Have its administrator run hql/install.hql, or put the UDF jar into its auxlib folder: see docs/clusters.md",
            refused);
      }
    }
  }

  /** Opens the UDF jar, which the main jar carries. */
  public static InputStream openJar() {
    return requireNonNull(Functions.class.getResourceAsStream("/io/hivejoin/hivejoin-udf.jar"));
  }
}

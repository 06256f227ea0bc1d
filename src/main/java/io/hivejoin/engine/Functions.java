package io.hivejoin.engine;

import static java.util.Objects.requireNonNull;

import io.hivejoin.error.RunFailedException;
import io.hivejoin.script.HqlStatement;
import io.hivejoin.script.Variables;
import io.hivejoin.script.query.TableName;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs {@code init.hql} in a session, and sees that the server has the classes that it names: as
 * functions that an administrator has installed, on its class path, or from a jar that is added.
 */
public final class Functions {
  private static final String PREFIX = "hj_";
  private static final String PROBE = "hj_row";
  private static final String DEFAULT_DATABASE = "default";
  private static final String FORMATS = "io.hivejoin.hive.";

  private final HiveSession session;
  private final List<HqlStatement> creations;
  private final Set<String> names;
  private final Supplier<String> uploadJar;
  private String installedIn = "";
  private boolean withheld;

  private Functions(HiveSession session, List<HqlStatement> creations, Supplier<String> uploadJar) {
    this.session = session;
    this.creations = creations;
    this.uploadJar = uploadJar;
    names =
        creations.stream()
            .flatMap(create -> create.names().stream())
            .filter(name -> name.startsWith(PREFIX))
            .collect(Collectors.toSet());
  }

  /** Takes a way to put the UDF jar where the server can read it, which returns its URI. */
  static void prepare(HiveSession session, Engine engine, Supplier<String> uploadJar) {
    if (!session.takePreparation()) {
      return;
    }
    Map<Boolean, List<HqlStatement>> creates =
        InitScript.statementsFor(session, engine).stream()
            .collect(Collectors.partitioningBy(statement -> statement.startsWith("CREATE")));
    requireNonNull(creates.get(false)).forEach(session::execute);
    List<HqlStatement> creations = requireNonNull(creates.get(true));
    if (engine.isEmbedded()) {
      creations.forEach(session::execute);
      return;
    }
    Functions functions = new Functions(session, creations, uploadJar);
    try {
      functions.provide();
    } catch (RunFailedException failure) {
      if (!Denials.isOne(failure)) {
        throw failure;
      }
      // An administrator gets the right only by SET ROLE, and needs a session for that.
      functions.withheld = true;
    }
    session.adapt(functions::textFor);
  }

  private void provide() {
    List<String> known = session.column(HqlStatement.of("SHOW FUNCTIONS"));
    if (known.contains(PROBE)) {
      return;
    }
    installedIn = databaseAmong(known);
    if (installedIn.isEmpty()) {
      create();
    } else {
      // Calling an installed function also adds its jar to the session, for the table formats.
      session.execute("EXPLAIN SELECT " + installed(PROBE) + "()");
    }
  }

  /** Whoever may write to some other database does not get to run code as this user. */
  private String databaseAmong(List<String> functions) {
    List<String> databases =
        functions.stream()
            .filter(name -> name.endsWith("." + PROBE))
            .map(name -> StringUtils.substringBeforeLast(name, "."))
            .toList();
    if (!databases.stream().allMatch(DEFAULT_DATABASE::equals)) {
      String current =
          session.under(
              Map.of("hive.fetch.task.conversion", "more"),
              () -> session.column(HqlStatement.of("SELECT CURRENT_DATABASE()")).get(0));
      if (databases.contains(current.toLowerCase(Locale.ROOT))) {
        return current;
      }
    }
    return databases.contains(DEFAULT_DATABASE) ? DEFAULT_DATABASE : "";
  }

  private void create() {
    try {
      createFirst();
    } catch (RunFailedException refused) {
      throw new RunFailedException(
          "the server lacks hivejoin's functions, and adding them failed ("
              + StringUtils.removeStart(refused.getMessage(), "Hive failed: ")
              + "). Have its administrator run hql/install.hql once: see docs/clusters.md",
          refused);
    }
    creations.stream().skip(1).forEach(session::execute);
  }

  private void createFirst() {
    try {
      session.execute(creations.get(0));
    } catch (RunFailedException noClass) {
      if (Denials.isOne(noClass)) {
        throw noClass;
      }
      session.addJar(uploadJar.get());
      session.execute(creations.get(0));
    }
  }

  /** Hive looks for an installed function in the current database only, which USE may change. */
  private String textFor(HqlStatement statement) {
    if (withheld && areNeededBy(statement)) {
      provide();
      withheld = false;
    }
    return installedIn.isEmpty() ? statement.text() : withInstalledCalls(statement);
  }

  private boolean areNeededBy(HqlStatement statement) {
    String text = Variables.withFormats(statement.text());
    return statement.setting().isEmpty()
        && (text.replace(FORMATS + "udf.", "").contains(FORMATS)
            || !withInstalledCalls(statement).equals(statement.text()));
  }

  private String withInstalledCalls(HqlStatement statement) {
    return statement.isSessionCommand() || !StringUtils.containsIgnoreCase(statement.text(), PREFIX)
        ? statement.text()
        : statement.withCalls(names, this::installed).text();
  }

  private String installed(String function) {
    return TableName.quoted(installedIn) + "." + function;
  }

  /** Opens the UDF jar, which the main jar carries. */
  public static InputStream openJar() {
    return requireNonNull(Functions.class.getResourceAsStream("/io/hivejoin/hivejoin-udf.jar"));
  }
}

package io.hivejoin.cli;

import io.hivejoin.engine.Caller;
import io.hivejoin.engine.Engine;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.RemoteHive;
import io.hivejoin.error.HivejoinException;
import io.hivejoin.script.Script;
import io.hivejoin.testing.FolderTest;
import io.hivejoin.testing.JoinCoverage;
import io.hivejoin.testing.TestSession;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs tests that are folders, on the code of the JUnit extension. */
final class TestCommand extends Command {
  private final List<FolderTest> tests = new ArrayList<>();
  private final List<Script> setup = new ArrayList<>();
  private final Map<String, String> variables = new LinkedHashMap<>();
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final JoinCoverage coverage = new JoinCoverage();
  private String url = Caller.current().url();
  private @Nullable String scratch;
  private @Nullable Path xml;
  private boolean requiresCoverage;

  TestCommand(Console console) {
    super(
        "test",
        console,
        "Tests your own scripts, and lists the joins that the tests do not cover.",
        "Each subfolder is a test: given/TABLE.csv fill tables, *.hql run in order of their names, and expect/TABLE.csv (result.csv for the last query) must hold.");
    positional(
        "FOLDER",
        "1..*",
        "A folder of tests, or one test.",
        folder -> tests.addAll(FolderTest.in(Path.of(folder))));
    repeatable(
        "--setup",
        "FILE",
        "A script that runs first in each test, for the tables' definitions.",
        file -> setup.add(TestSession.read(Path.of(file))));
    assignments("--hivevar", "NAME=VALUE", "Sets a variable in each test.", variables::put);
    assignments("--hiveconf", "NAME=VALUE", "Sets one of Hive's settings.", settings::put);
    option("--junit-xml", "FILE", "Write the results for CI.", file -> xml = Path.of(file));
    flag(
        "--require-coverage",
        "Fail unless the tests cover every join in full.",
        () -> requiresCoverage = true);
    option(
        "--url",
        "JDBC_URL",
        "Test on this HiveServer2, not in this process. Default: $HIVEJOIN_URL",
        value -> url = value);
    option("--scratch", "URI", "A folder that the server can write too.", uri -> scratch = uri);
    flag("--verbose", "Print Hive's log.", () -> {});
  }

  @Override
  int execute() throws IOException {
    List<JUnitXml.Case> cases = new ArrayList<>();
    try (Engine engine = url.isEmpty() ? new EmbeddedHive() : new RemoteHive(url)) {
      for (FolderTest test : tests) {
        JUnitXml.Case ended = run(test, engine);
        cases.add(ended);
        console
            .err()
            .printf(
                Locale.ROOT,
                "%-6s %s (%.2f s)\n%s",
                ended.passed() ? "ok" : "FAILED",
                ended.name(),
                ended.seconds(),
                ended.failure().indent(4));
      }
    }
    long failed = cases.stream().filter(ended -> !ended.passed()).count();
    console.err().println((cases.size() - failed) + " passed, " + failed + " failed");
    console.err().print(coverage.report());
    if (xml != null) {
      JUnitXml.write(cases, coverage.report(), xml);
    }
    return failed > 0 || (requiresCoverage && !coverage.gaps().isEmpty()) ? 1 : 0;
  }

  /** If Hive cannot be reached or cleaned up, no later test could be trusted, so that ends all. */
  private JUnitXml.Case run(FolderTest test, Engine engine) {
    long started = System.nanoTime();
    String failure;
    try (TestSession hive = new TestSession(engine, scratch, coverage)) {
      try {
        variables.forEach(hive::set);
        settings.forEach(hive::hiveconf);
        setup.forEach(hive::run);
        failure = String.join("\n", test.run(hive));
      } catch (HivejoinException e) {
        failure = RemoteHive.withoutSecrets(String.valueOf(e.getMessage()), url);
      }
    }
    return new JUnitXml.Case(test.name(), (System.nanoTime() - started) / 1e9, failure);
  }
}

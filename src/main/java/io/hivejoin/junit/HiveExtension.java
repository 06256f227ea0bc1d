package io.hivejoin.junit;

import static java.util.Objects.requireNonNull;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.RemoteHive;
import io.hivejoin.testing.JoinCoverage;
import io.hivejoin.testing.TestSession;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a test, and its {@code @BeforeEach} methods, a {@link TestHive} parameter. Hive is embedded
 * and starts once, unless the JUnit or system property {@code hivejoin.url} names a HiveServer2.
 * Tests take turns, and the join coverage is printed after the last.
 */
public final class HiveExtension implements ParameterResolver {
  private static final ExtensionContext.Namespace OURS =
      ExtensionContext.Namespace.create(HiveExtension.class);

  /** For JUnit. */
  public HiveExtension() {}

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return parameter.getParameter().getType() == TestHive.class;
  }

  @Override
  public TestHive resolveParameter(ParameterContext parameter, ExtensionContext context) {
    // A store also answers with what the stores around it hold.
    Turn nearest = context.getStore(OURS).get(Turn.class, Turn.class);
    if (nearest != null && nearest.owner.equals(context.getUniqueId())) {
      return nearest.hive;
    }
    Suite suite =
        requireNonNull(
            context
                .getRoot()
                .getStore(OURS)
                .getOrComputeIfAbsent(Suite.class, key -> new Suite(context), Suite.class));
    Turn turn = new Turn(context, suite, nearest == null ? suite.turns : nearest.innerTurns);
    context.getStore(OURS).put(Turn.class, turn);
    return turn.hive;
  }

  /** JUnit closes these with their context: before 5.13 by the one interface, then by the other. */
  @SuppressWarnings("deprecation")
  private interface Stored extends ExtensionContext.Store.CloseableResource, AutoCloseable {
    @Override
    void close();
  }

  /** What all tests of a run share. */
  private static final class Suite implements Stored {
    final Semaphore turns = new Semaphore(1);
    final JoinCoverage coverage = new JoinCoverage();
    final Engine engine;
    private final boolean requiresCoverage;

    Suite(ExtensionContext context) {
      String url = context.getConfigurationParameter("hivejoin.url").orElse("");
      engine = url.isEmpty() ? new EmbeddedHive() : new RemoteHive(url);
      requiresCoverage =
          context.getConfigurationParameter("hivejoin.coverage").equals(Optional.of("required"));
    }

    @Override
    public void close() {
      engine.close();
      System.err.print(coverage.report());
      if (requiresCoverage && !coverage.gaps().isEmpty()) {
        Assertions.fail(coverage.report());
      }
    }
  }

  /** One user of Hive. If that is a class, its tests take their turns within its own. */
  private static final class Turn implements Stored {
    final Semaphore innerTurns = new Semaphore(1);
    final String owner;
    final TestHive hive;
    private final Semaphore turns;

    Turn(ExtensionContext context, Suite suite, Semaphore turns) {
      this.owner = context.getUniqueId();
      this.turns = turns;
      String scratch = context.getConfigurationParameter("hivejoin.scratch").orElse(null);
      turns.acquireUninterruptibly();
      try {
        hive = new TestHive(new TestSession(suite.engine, scratch, suite.coverage));
      } catch (RuntimeException | Error e) {
        turns.release();
        throw e;
      }
    }

    @Override
    public void close() {
      try {
        hive.close();
      } finally {
        turns.release();
      }
    }
  }
}

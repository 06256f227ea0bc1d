package io.hivejoin.junit;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.embedded.EmbeddedHive;
import io.hivejoin.engine.server.RemoteHive;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Gives a test, and its {@code @BeforeEach} methods, a {@link TestHive} parameter. Hive is embedded
 * and starts once, unless the JUnit or system property {@code hivejoin.url} names a HiveServer2.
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
    String url = context.getConfigurationParameter("hivejoin.url").orElse("");
    Engine engine =
        kept(
            context.getRoot(),
            Engine.class,
            () -> url.isEmpty() ? new EmbeddedHive() : new RemoteHive(url));
    return kept(
        context,
        TestHive.class,
        () ->
            new TestHive(
                engine, context.getConfigurationParameter("hivejoin.scratch").orElse(null)));
  }

  /** JUnit closes what a context's store holds when that context ends. */
  private static <T extends AutoCloseable> T kept(
      ExtensionContext context, Class<T> type, Supplier<T> maker) {
    return context
        .getStore(OURS)
        .getOrComputeIfAbsent(List.of(type, context.getUniqueId()), key -> maker.get(), type);
  }
}

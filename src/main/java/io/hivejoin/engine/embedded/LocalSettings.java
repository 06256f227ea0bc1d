package io.hivejoin.engine.embedded;

import static java.util.Objects.requireNonNull;

import io.hivejoin.engine.Engine;
import io.hivejoin.engine.Failures;
import io.hivejoin.engine.Home;
import io.hivejoin.engine.Scratch;
import io.hivejoin.error.RunFailedException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/**
 * The settings of a Hive on this machine: {@code local.properties}, and those that must be
 * computed.
 */
final class LocalSettings {
  private static final long MEGABYTE = 1 << 20;

  private LocalSettings() {}

  static Map<String, String> of(Engine.Catalog catalog, Scratch folder, Path keptFolder) {
    Properties fixed = new Properties();
    Path data = catalog == Engine.Catalog.KEPT ? keptFolder : folder.folder();
    Path scratch;
    try (InputStream in = LocalSettings.class.getResourceAsStream("local.properties")) {
      fixed.load(requireNonNull(in));
      scratch = folder.plainPath();
      Home.createPrivate(data);
      Home.createPrivate(scratch.resolve("tez-cache"));
    } catch (IOException e) {
      throw new RunFailedException("cannot write to " + data + ": " + Failures.reason(e), e);
    }
    Map<String, String> settings = new TreeMap<>();
    fixed
        .stringPropertyNames()
        .forEach(
            name ->
                settings.put(
                    name,
                    fixed
                        .getProperty(name)
                        .replace("<scratch>", scratch.toString())
                        .replace("<data>", data.toString())));
    String database =
        switch (catalog) {
          case NONE -> "jdbc:derby:memory:unused";
          case PRIVATE -> privateMetastore(folder.folder());
          case KEPT -> keptMetastore(keptFolder);
        };
    settings.put("javax.jdo.option.ConnectionURL", database + ";create=true");
    if (catalog == Engine.Catalog.NONE) {
      settings.put("hive.metastore.rawstore.impl", EmptyMetastore.class.getName());
      settings.put("metastore.rawstore.impl", EmptyMetastore.class.getName());
    }
    addSizes(settings);
    return settings;
  }

  static String keptMetastore(Path keptFolder) {
    return "jdbc:derby:" + keptFolder.resolve("metastore");
  }

  /** Its tables lie in the scratch folder, so it lasts just as long. */
  static String privateMetastore(Path scratch) {
    return "jdbc:derby:memory:" + scratch.getFileName();
  }

  private static void addSizes(Map<String, String> settings) {
    long heap = Runtime.getRuntime().maxMemory() / MEGABYTE;
    // All tasks share the heap, and each needs room for its buffers.
    long tasks = Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), heap / 200));
    long perTask = heap / tasks;
    Map.of(
            "tez.am.inline.task.execution.max-tasks",
            tasks,
            "hive.tez.container.size",
            perTask,
            "hive.exec.reducers.max",
            tasks,
            "tez.runtime.io.sort.mb",
            Math.min(256, perTask / 8),
            "tez.runtime.unordered.output.buffer.size-mb",
            Math.min(64, perTask / 16),
            "hive.auto.convert.join.noconditionaltask.size",
            EmbeddedHive.mapJoinMemory())
        .forEach((name, value) -> settings.put(name, value.toString()));
  }
}

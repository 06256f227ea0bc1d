package io.hivejoin.cli;

import java.util.Map;

/** Hive and its libraries log through four systems. Without {@code --verbose}, none says a word. */
final class Logging {
  private Logging() {}

  static void configure(boolean verbose) {
    Map.of(
            "org.slf4j.simpleLogger.defaultLogLevel", verbose ? "info" : "off",
            "org.slf4j.simpleLogger.showDateTime", "true",
            // The driver logs the URL as it was given, password and all.
            "org.slf4j.simpleLogger.log.org.apache.hive.jdbc", "off",
            "org.apache.commons.logging.Log", "org.apache.commons.logging.impl.NoOpLog",
            "log4j.defaultInitOverride", "true",
            "log4j2.loggerContextFactory",
                "org.apache.logging.log4j.simple.SimpleLoggerContextFactory",
            "log4j2.simplelogLevel", "OFF",
            "org.apache.logging.log4j.simplelog.level", "OFF",
            "java.util.logging.config.file", "/dev/null")
        .forEach(System.getProperties()::putIfAbsent);
    if (!verbose) {
      Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {});
    }
  }
}

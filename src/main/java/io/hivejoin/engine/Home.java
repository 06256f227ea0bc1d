package io.hivejoin.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;

/** The folder of what outlasts a run: kept tables and the server's state. */
public final class Home {
  private Home() {}

  public static Path folder() {
    String chosen = System.getProperty("hivejoin.home", System.getenv("HIVEJOIN_HOME"));
    String userHome = Objects.toString(System.getenv("HOME"), System.getProperty("user.home"));
    return (chosen == null || chosen.isEmpty() ? Path.of(userHome, ".hivejoin") : Path.of(chosen))
        .toAbsolutePath();
  }

  /** Makes a folder, and any above it that are missing, for the owner alone. */
  public static Path createPrivate(Path folder) throws IOException {
    return Files.createDirectories(
        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }
}

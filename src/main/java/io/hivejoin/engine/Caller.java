package io.hivejoin.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The process for which a thread works: this one, or a client that has handed its command to our
 * server.
 *
 * @param folder its working folder
 * @param url its {@code HIVEJOIN_URL}, or the empty text
 */
public record Caller(long process, Path folder, Path temporaryFolder, String url) {
  private static final ThreadLocal<Caller> CLIENT = new ThreadLocal<>();
  private static final int MOST_LINKS = 40;
  private static final Path OWN_PROCESS = Path.of("/proc/self");
  private static final Path OWN_FILES = Path.of("/dev/fd");

  public static Caller current() {
    Caller client = CLIENT.get();
    return client != null
        ? client
        : new Caller(
            ProcessHandle.current().pid(),
            Path.of("").toAbsolutePath(),
            Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath(),
            Objects.toString(System.getenv("HIVEJOIN_URL"), ""));
  }

  /** Has the current thread work for this caller until the thread ends. */
  public void takeThread() {
    CLIENT.set(this);
  }

  /** Returns the absolute path by which this process reaches what the caller means by a path. */
  public Path resolve(Path typed) {
    Path absolute = folder.resolve(typed);
    return process == ProcessHandle.current().pid() ? absolute : throughItsProcess(absolute);
  }

  /** {@code /dev/stdin} and its kin are links into the process that opens them. */
  private Path throughItsProcess(Path absolute) {
    Path its = Path.of("/proc", Long.toString(process));
    Path step = absolute;
    for (int links = 0; links < MOST_LINKS; links++) {
      Path plain = step.normalize();
      if (plain.startsWith(OWN_PROCESS)) {
        return its.resolve(OWN_PROCESS.relativize(plain));
      }
      if (plain.startsWith(OWN_FILES)) {
        return its.resolve("fd").resolve(OWN_FILES.relativize(plain));
      }
      try {
        step = step.resolveSibling(Files.readSymbolicLink(step));
      } catch (IOException noLink) {
        break;
      }
    }
    return absolute;
  }
}

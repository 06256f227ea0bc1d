package io.hivejoin.engine.server;

import com.google.common.util.concurrent.Uninterruptibles;
import io.hivejoin.engine.Home;
import io.hivejoin.error.RunFailedException;
import java.io.IOException;
import java.io.Reader;
import java.net.InetAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;

/**
 * What our own server leaves for its owner: where it listens, its password, its process and its
 * build.
 *
 * @param port where HiveServer2 listens
 * @param callPort where a {@link Client} hands over its command
 * @param conditions what {@code run.sh} noted of the starter, and compares with each caller
 */
record ServerState(
    int port, int callPort, String password, long pid, String build, String conditions) {
  static final String HOST = "127.0.0.1";

  /** Set in the server itself, which would lose its lock by probing it. */
  private static volatile @Nullable ServerState published;

  /** Returns {@link #HOST}. Java's own loopback address may be that of IPv6. */
  static InetAddress address() throws IOException {
    return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
  }

  static Path folder() {
    return Home.folder().resolve("server");
  }

  private static Path file() {
    return folder().resolve("state.properties");
  }

  /** The server holds a lock on this file for as long as it lives. */
  private static Path lockFile() {
    return folder().resolve("running.lock");
  }

  String url() {
    return "jdbc:hive2://" + HOST + ":" + port + "/default";
  }

  /** Returns the lock that makes this process the server, or null if another one has it. */
  static @Nullable FileLock claim() throws IOException {
    Home.createPrivate(folder());
    FileChannel channel =
        FileChannel.open(lockFile(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    FileLock lock = channel.tryLock();
    // A caller that asks whether a server lives holds the lock for a moment.
    for (int tries = 0; lock == null && tries < 5; tries++) {
      Uninterruptibles.sleepUninterruptibly(20, TimeUnit.MILLISECONDS);
      lock = channel.tryLock();
    }
    if (lock == null) {
      channel.close();
    } else {
      Files.deleteIfExists(file());
      // What run.sh has made for the clients of an earlier server may be of another build.
      Files.deleteIfExists(folder().resolve("client.jsa"));
    }
    return lock;
  }

  /** Returns whether a server lives. One that has died leaves its files, but no lock. */
  static synchronized boolean isClaimed() {
    try (FileChannel channel = FileChannel.open(lockFile(), StandardOpenOption.READ)) {
      return channel.tryLock(0, Long.MAX_VALUE, true) == null;
    } catch (IOException absent) {
      return false;
    }
  }

  static Optional<ServerState> ofRunningServer() {
    if (published != null) {
      return Optional.of(published);
    }
    if (!isClaimed()) {
      return Optional.empty();
    }
    try (Reader in = Files.newBufferedReader(file())) {
      Properties state = new Properties();
      state.load(in);
      return Optional.of(
          new ServerState(
              Integer.parseInt(state.getProperty("port", "")),
              Integer.parseInt(state.getProperty("calls", "0")),
              state.getProperty("password", ""),
              Long.parseLong(state.getProperty("pid", "")),
              state.getProperty("build", ""),
              state.getProperty("conditions", "")));
    } catch (IOException | NumberFormatException absent) {
      return Optional.empty();
    }
  }

  /** Returns our server if the URL is its own, so that no other is ever sent its password. */
  static Optional<ServerState> at(String url) {
    return ofRunningServer()
        .filter(
            state ->
                url.matches(
                    "jdbc:hive2://(127\\.0\\.0\\.1|localhost):" + state.port + "([/;?#].*)?"));
  }

  /** Fails if the server has other classes or settings than its caller. */
  ServerState requireSameBuild() {
    if (!build.equals(Build.ofThisProcess())) {
      throw new RunFailedException(
          "the running server was started by another build of hivejoin, and still has its classes"
              + " and settings. Restart it: ./run.sh server stop && ./run.sh server start");
    }
    return this;
  }

  void publish() throws IOException {
    // A temporary file is readable by its owner alone.
    Path draft = Files.createTempFile(folder(), "state", ".new");
    Files.writeString(
        draft,
        "port=%s\ncalls=%s\npassword=%s\npid=%s\nbuild=%s\nconditions=%s\n"
            .formatted(port, callPort, password, pid, build, conditions));
    published = this;
    Files.move(draft, file(), StandardCopyOption.ATOMIC_MOVE);
  }

  static void withdraw() {
    FileUtils.deleteQuietly(file().toFile());
  }
}

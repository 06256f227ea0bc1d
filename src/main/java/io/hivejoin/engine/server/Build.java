package io.hivejoin.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import io.hivejoin.error.RunFailedException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Tells one build of hivejoin from another, by its classes, settings, scripts and pom. */
final class Build {
  private static final Supplier<String> OURS = Suppliers.memoize(Build::read);

  private Build() {}

  static String ofThisProcess() {
    return OURS.get();
  }

  private static String read() {
    try {
      Path code = Path.of(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (Files.isDirectory(code)) {
        return digest(code);
      }
      try (FileSystem jar = FileSystems.newFileSystem(code)) {
        return digest(jar.getPath("/"));
      }
    } catch (IOException | URISyntaxException e) {
      throw new RunFailedException("hivejoin cannot read its own jar: " + e.getMessage(), e);
    }
  }

  /** The UDF jar is left out: it holds the same classes, and the time when it was made. */
  static String digest(Path root) throws IOException {
    Hasher digest = Hashing.murmur3_128().newHasher();
    try (Stream<Path> all = Files.walk(root)) {
      for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
        String name = root.relativize(file).toString();
        if (name.contains("hivejoin/")
            && !name.endsWith(".jar")
            && !name.endsWith("pom.properties")) {
          digest.putString(name, UTF_8).putBytes(Files.readAllBytes(file));
        }
      }
    }
    return digest.hash().toString();
  }
}

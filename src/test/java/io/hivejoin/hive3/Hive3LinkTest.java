package io.hivejoin.hive3;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.hivejoin.engine.Functions;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** The UDF jar needs nothing that a stock server lacks. {@code .ci/hive3} fetches the jars. */
@EnabledIfSystemProperty(named = "hive3.folder", matches = ".+")
class Hive3LinkTest {
  private final Path fetched = Path.of(System.getProperty("hive3.folder"));
  @TempDir Path folder;

  @Test
  void jarLinksAgainstHive3() throws IOException {
    assertThat(faultsWith(hive3())).isEmpty();
  }

  @Test
  void jarLinksAgainstHive4WithTheLibrariesOfItsHadoop() throws IOException {
    Stream<Path> stock =
        entries(System.getProperty("java.class.path"))
            .filter(
                jar ->
                    StringUtils.startsWithAny(
                        jar.getFileName().toString(),
                        "hive-",
                        "hadoop-",
                        "guava-",
                        "commons-lang3-",
                        "commons-logging-",
                        "jackson-",
                        "woodstox-",
                        "stax2-",
                        "slf4j-api-"));
    assertThat(faultsWith(Stream.concat(Stream.of(fetched.resolve("commons-io.jar")), stock)))
        .isEmpty();
  }

  @Test
  void missingLibraryIsFound() throws IOException {
    assertThat(faultsWith(hive3().filter(jar -> !jar.toString().contains("RoaringBitmap"))))
        .anyMatch(fault -> fault.contains("AgainFunction"));
  }

  private Stream<Path> hive3() throws IOException {
    return entries(Files.readString(fetched.resolve("class-path")));
  }

  private static Stream<Path> entries(String classPath) {
    return Splitter.on(File.pathSeparator).splitToList(classPath).stream().map(Path::of);
  }

  /** Leaves out the one class that says which library a server lacks for a file. */
  private List<String> faultsWith(Stream<Path> classPath) throws IOException {
    Path jar = folder.resolve("udf.jar");
    try (InputStream in = Functions.openJar()) {
      Files.copy(in, jar);
    }
    return Linker.faultsOf(jar, classPath.toList()).stream()
        .filter(fault -> !fault.startsWith("io.hivejoin.hive.scan.LibraryCodecs"))
        .toList();
  }
}

package io.hivejoin.cluster;

import static io.hivejoin.cluster.MiniCluster.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.amazonaws.services.s3.AmazonS3;
import io.hivejoin.cluster.Fault.Moment;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.RunOptions;
import io.hivejoin.job.Samples;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scratch, inputs and outputs in a bucket of SeaweedFS, through S3A. */
class ObjectStoreTest {
  private static final String BUCKET = "s3a://bucket/";
  private static final String SCRATCH = BUCKET + "scratch";
  private static final List<String> JARS =
      List.of(MiniCluster.placeOf(S3AFileSystem.class), MiniCluster.placeOf(AmazonS3.class));

  private static MiniCluster cluster;
  private static S3AFileSystem bucket;
  private static Path folder;
  private static Path faults;

  @BeforeAll
  static void start(@TempDir Path temporary) throws Exception {
    MiniCluster.requireOnlyLoopback();
    folder = temporary;
    faults = Files.createDirectory(folder.resolve("faults"));
    Configuration.addDefaultResource("object-store.xml");
    Configuration conf = new Configuration();
    startStore(
        conf.get("fs.s3a.bucket.bucket.access.key"), conf.get("fs.s3a.bucket.bucket.secret.key"));
    Configuration store = new Configuration(false);
    store.addResource("object-store.xml");
    cluster = new MiniCluster(folder, 1, store.getValByRegex("."));
    Map<String, String> settings = new HashMap<>(Fault.settings(faults));
    settings.put("fs.s3a.impl", Fault.OnS3.class.getName());
    cluster.withJars(JARS).startServerWithAuxlib(settings);
    bucket = (S3AFileSystem) FileSystem.get(URI.create(BUCKET), conf);
    bucket.getAmazonS3ClientForTesting("to make the bucket").createBucket(bucket.getBucket());
    FileUtil.copy(new File("data/teachers"), bucket, at(BUCKET + "teachers"), false, conf);
  }

  private static void startStore(String access, String secret) throws Exception {
    Path users =
        Files.writeString(
            folder.resolve("users.json"),
            """
            {"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
              "credentials": [{"accessKey": "%s", "secretKey": "%s"}]}]}"""
                .formatted(access, secret));
    Path data = Files.createDirectory(folder.resolve("store"));
    MiniCluster.start(
        "store",
        new ProcessBuilder(
                "weed",
                "server",
                "-s3",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-dir=" + data,
                "-s3.config=" + users,
                "-master.volumeSizeLimitMB=64",
                "-volume.max=32",
                "-volume.minFreeSpace=0",
                "-volume.port=8180")
            .directory(data.toFile()),
        8333);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  /** SeaweedFS goes on listing a folder for a while after its last object is gone. */
  @AfterEach
  void noScratchIsLeft() throws IOException {
    assertThat(RemoteIterators.toList(bucket.listFiles(at(BUCKET), true)))
        .isNotEmpty()
        .noneMatch(file -> file.getPath().toString().startsWith(SCRATCH));
  }

  /** The second attempt finds its receipt there already, which S3A's rename refuses. */
  @Test
  void joinWithATaskThatFails() throws IOException {
    Fault.FAILURE.arm(faults, Moment.AFTER_ITS_ROWS);
    try (Hivejoin hive = Hivejoin.at(MiniCluster.URL)) {
      new Orders(folder).joinOn(hive, new RunOptions().scratch(SCRATCH));
    }
    assertThat(faults).isEmptyDirectory();
    assertThat(cluster.endedAttempts())
        .filteredOn(attempt -> attempt.contains("status=FAILED"))
        .hasSize(1);
  }

  @Test
  void commandReadsAndReplacesFilesInTheBucket() throws Exception {
    try (OutputStream old = bucket.create(at(BUCKET + "pairs.tsv"))) {
      old.write("old".getBytes(UTF_8));
    }
    teachers(Client.of(cluster, folder, MiniCluster.URL).withJars(JARS)).succeeds();
    try (InputStream written = bucket.open(at(BUCKET + "pairs.tsv"))) {
      assertThat(new String(written.readAllBytes(), UTF_8).lines())
          .containsExactlyInAnyOrderElementsOf(Samples.expected("teachers").lines().toList());
    }
    assertThat(bucket.globStatus(at(BUCKET + ".hivejoin-*"))).isEmpty();
  }

  @Test
  void clientWithoutTheJarsIsToldOfThem() throws Exception {
    teachers(Client.of(cluster, folder, MiniCluster.URL))
        .fails(3, "the jars for s3a:// are missing", "HIVEJOIN_CLASSPATH");
  }

  private static Client.Call teachers(Client client) throws Exception {
    return client.run(
        "teachers",
        "--student",
        BUCKET + "teachers/student",
        "--teacher",
        BUCKET + "teachers/teacher",
        "--scratch",
        SCRATCH,
        "-o",
        BUCKET + "pairs.tsv",
        "--force",
        "--sort");
  }
}

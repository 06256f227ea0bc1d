package io.hivejoin.bench.mapreduce;

import io.hivejoin.bench.common.PeerCall;
import java.io.IOException;
import java.net.URI;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;

/** The small side of a map join: an input of ids and names, sent through the distributed cache. */
final class Lookup {
  private final Map<Text, List<Text>> namesById = new HashMap<>();

  private Lookup() {}

  static void distribute(String input, PeerCall call, Job job) {
    job.addCacheFile(URI.create(call.data().resolve(input).toUri() + "#" + input));
  }

  /** Reads the copy that Hadoop links into the task's working folder. */
  static Lookup load(String input) throws IOException {
    Lookup lookup = new Lookup();
    // Hadoop keeps checksums beside the files, under names that start with a dot.
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(input), "[!.]*")) {
      for (Path file : files) {
        Files.readAllLines(file).forEach(lookup::add);
      }
    }
    return lookup;
  }

  List<Text> namesOf(Text id) {
    return namesById.getOrDefault(id, List.of());
  }

  private void add(String line) {
    String[] fields = line.split("\t", -1);
    namesById
        .computeIfAbsent(new Text(fields[0]), id -> new ArrayList<>(1))
        .add(new Text(fields[1]));
  }
}

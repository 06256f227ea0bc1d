package io.hivejoin.bench.contender;

import io.hivejoin.bench.common.Job;
import io.hivejoin.bench.common.PeerCall;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs the class {@code Main} of the benchmark's module {@code name}, in a JVM of its own. */
record Peer(String name, Path bench, Set<Job> jobs, List<String> jvmOptions) implements Contender {

  @Override
  public Role role() {
    return Role.PEER;
  }

  @Override
  public boolean supports(Job job) {
    return jobs.contains(job);
  }

  @Override
  public Launch launch(Job job, Path data, Path work) throws IOException {
    PeerCall call = new PeerCall(job, data, work);
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Xmx" + HEAP);
    command.add("-Djava.io.tmpdir=" + work);
    command.addAll(jvmOptions);
    command.addAll(List.of("-cp", classpath(), "io.hivejoin.bench." + name + ".Main"));
    command.addAll(call.toArguments());
    return new Launch(command, Map.of(), call.result(), /* hasHeader= */ false, List.of());
  }

  private String classpath() throws IOException {
    Path target = bench.resolve(name).resolve("target");
    return target.resolve(name + ".jar")
        + File.pathSeparator
        + Files.readString(target.resolve("classpath.txt"));
  }
}

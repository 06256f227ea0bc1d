package io.hivejoin.bench.mapreduce;

import io.hivejoin.bench.common.PeerCall;
import java.io.IOException;
import org.apache.hadoop.mapreduce.Job;

/** Runs one job on Hadoop's local runner. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments)
      throws IOException, InterruptedException, ClassNotFoundException {
    PeerCall call = PeerCall.parse(arguments);
    try (Job job = define(call)) {
      if (!job.waitForCompletion(false)) {
        throw new IOException("the job failed");
      }
    }
  }

  private static Job define(PeerCall call) throws IOException {
    return switch (call.job()) {
      case LOGINS -> Logins.define(call);
      case GRANDPARENTS -> Grandparents.define(call);
      case TEACHERS -> Teachers.define(call);
      default -> throw new IllegalArgumentException("no MapReduce program for " + call.job());
    };
  }
}

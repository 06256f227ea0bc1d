import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.job.Result;
import io.hivejoin.job.ScriptJob;
import java.io.IOException;

/** A batch program for interfaces.sh: a job's name, then each {@code --input} with its path. */
final class ThroughApi {
  private ThroughApi() {}

  public static void main(String[] args) throws IOException {
    ScriptJob job = Job.named(args[0]);
    for (int i = 1; i < args.length; i += 2) {
      job.with(args[i].substring("--".length()), args[i + 1]);
    }
    try (Hivejoin hive = Hivejoin.embedded();
        Result result = hive.run(job)) {
      result.writeTo(System.out);
    }
  }
}

package io.hivejoin.bench.mapreduce;

import io.hivejoin.bench.common.PeerCall;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** Each mapper counts its logins and joins only the counts; reducers add the mappers' counts up. */
@SuppressWarnings("SameNameButDifferent") // Hadoop's mappers and reducers each inherit a Context.
final class Logins {
  private Logins() {}

  static Job define(PeerCall call) throws IOException {
    Job job = LocalJob.reading("login", call);
    Lookup.distribute("user", call, job);
    Lookup.distribute("sex", call, job);
    job.setMapperClass(CountThenJoin.class);
    job.setReducerClass(Total.class);
    job.setOutputValueClass(LongWritable.class);
    return job;
  }

  /** Its keys are user id, sex id, user name and sex name: the ids keep namesakes apart. */
  static final class CountThenJoin extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Map<Text, LongWritable> countsByIds = new HashMap<>();
    private final Text ids = new Text();

    @Override
    protected void map(LongWritable offset, Text login, Context context) {
      ids.set(login.getBytes(), 0, endOfIds(login));
      LongWritable count = countsByIds.get(ids);
      if (count == null) {
        countsByIds.put(new Text(ids), new LongWritable(1));
      } else {
        count.set(count.get() + 1);
      }
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      Lookup users = Lookup.load("user");
      Lookup sexes = Lookup.load("sex");
      Text userId = new Text();
      Text sexId = new Text();
      for (Map.Entry<Text, LongWritable> count : countsByIds.entrySet()) {
        Fields.splitInTwo(count.getKey(), userId, sexId);
        for (Text user : users.namesOf(userId)) {
          for (Text sex : sexes.namesOf(sexId)) {
            context.write(new Text(count.getKey() + "\t" + user + "\t" + sex), count.getValue());
          }
        }
      }
    }
  }

  static final class Total extends Reducer<Text, LongWritable, Text, LongWritable> {
    private final Text names = new Text();

    @Override
    protected void reduce(Text idsAndNames, Iterable<LongWritable> counts, Context context)
        throws IOException, InterruptedException {
      long total = 0;
      for (LongWritable count : counts) {
        total += count.get();
      }
      int start = endOfIds(idsAndNames) + 1;
      names.set(idsAndNames.getBytes(), start, idsAndNames.getLength() - start);
      context.write(names, new LongWritable(total));
    }
  }

  private static int endOfIds(Text line) {
    return Fields.endOfField(line, Fields.endOfField(line, 0) + 1);
  }
}

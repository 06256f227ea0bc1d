package io.hivejoin.bench.mapreduce;

import io.hivejoin.bench.common.PeerCall;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;

/** A tagged reduce-side join: a person's children and parents meet under that person's name. */
@SuppressWarnings("SameNameButDifferent") // Hadoop's mappers and reducers each inherit a Context.
final class Grandparents {
  private static final byte CHILD = 'c';
  private static final byte PARENT = 'p';

  private Grandparents() {}

  static Job define(PeerCall call) throws IOException {
    Job job = LocalJob.reading("family", call);
    job.setMapperClass(Tag.class);
    job.setReducerClass(Pair.class);
    return job;
  }

  static final class Tag extends Mapper<LongWritable, Text, Text, Text> {
    private final Text child = new Text();
    private final Text parent = new Text();
    private final Text tagged = new Text();
    private final byte[] tagByte = new byte[1];

    @Override
    protected void map(LongWritable offset, Text link, Context context)
        throws IOException, InterruptedException {
      Fields.splitInTwo(link, child, parent);
      context.write(parent, tag(CHILD, child));
      context.write(child, tag(PARENT, parent));
    }

    private Text tag(byte role, Text name) {
      tagByte[0] = role;
      tagged.set(tagByte);
      tagged.append(name.getBytes(), 0, name.getLength());
      return tagged;
    }
  }

  static final class Pair extends Reducer<Text, Text, Text, Text> {
    @Override
    protected void reduce(Text person, Iterable<Text> relatives, Context context)
        throws IOException, InterruptedException {
      List<Text> children = new ArrayList<>();
      List<Text> parents = new ArrayList<>();
      for (Text tagged : relatives) {
        Text name = new Text();
        name.set(tagged.getBytes(), 1, tagged.getLength() - 1);
        (tagged.getBytes()[0] == CHILD ? children : parents).add(name);
      }
      for (Text child : children) {
        for (Text parent : parents) {
          context.write(child, parent);
        }
      }
    }
  }
}

package io.hivejoin.bench.mapreduce;

import io.hivejoin.bench.common.PeerCall;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;

/** A map join with no reducer. */
final class Teachers {
  private Teachers() {}

  static Job define(PeerCall call) throws IOException {
    Job job = LocalJob.reading("student", call);
    Lookup.distribute("teacher", call, job);
    job.setMapperClass(Join.class);
    job.setNumReduceTasks(0);
    return job;
  }

  static final class Join extends Mapper<LongWritable, Text, Text, Text> {
    private final Lookup teachers;
    private final Text student = new Text();
    private final Text course = new Text();

    Join() throws IOException {
      teachers = Lookup.load("teacher");
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      Fields.splitInTwo(line, student, course);
      for (Text teacher : teachers.namesOf(course)) {
        context.write(student, teacher);
      }
    }
  }
}

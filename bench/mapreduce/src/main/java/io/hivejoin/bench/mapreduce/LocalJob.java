package io.hivejoin.bench.mapreduce;

import static io.hivejoin.bench.common.PeerCall.CORES;

import io.hivejoin.bench.common.PeerCall;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.CombineTextInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** What all the jobs share: text in, text out, and the local runner on every core. */
final class LocalJob {
  private static final long SMALLEST_SPLIT = 4 << 20;

  private LocalJob() {}

  static Job reading(String input, PeerCall call) throws IOException {
    Job job = Job.getInstance(settings(call), call.job().name());
    Path folder = new Path(call.data().resolve(input).toUri());
    long bytes = folder.getFileSystem(job.getConfiguration()).getContentSummary(folder).getLength();
    job.setInputFormatClass(CombineTextInputFormat.class);
    FileInputFormat.addInputPath(job, folder);
    // Two splits a core. A split takes files until it reaches this size, so aim a little short.
    FileInputFormat.setMaxInputSplitSize(job, Math.max(SMALLEST_SPLIT, bytes * 49 / 100 / CORES));
    job.setNumReduceTasks(CORES);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileOutputFormat.setOutputPath(job, new Path(call.result().toUri()));
    return job;
  }

  private static Configuration settings(PeerCall call) {
    Configuration settings = new Configuration();
    settings.set("hadoop.tmp.dir", call.work().resolve("scratch").toString());
    settings.set("mapreduce.jobtracker.staging.root.dir", call.work().resolve("stage").toString());
    settings.setInt("mapreduce.local.map.tasks.maximum", CORES);
    settings.setInt("mapreduce.local.reduce.tasks.maximum", CORES);
    // Tasks share the heap here, and each would otherwise size its buffers as if it had it all.
    long taskMemory = Runtime.getRuntime().maxMemory() / CORES;
    settings.setLong("mapreduce.task.io.sort.mb", Math.min(256, (taskMemory / 4) >> 20));
    settings.setLong("mapreduce.reduce.memory.totalbytes", taskMemory / 2);
    settings.setInt("io.file.buffer.size", 1 << 16);
    // The default of 5 seconds would be spent waiting on a job that has finished.
    settings.setInt("mapreduce.client.completion.pollinterval", 20);
    return settings;
  }
}

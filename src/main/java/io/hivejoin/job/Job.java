package io.hivejoin.job;

import io.hivejoin.engine.Caller;
import io.hivejoin.run.Program;
import io.hivejoin.run.input.Binder;
import io.hivejoin.script.JobScript;
import io.hivejoin.script.Script;
import java.nio.file.Path;
import java.util.List;

/** What to run. A path is a file, a folder or a Hadoop URI. */
public abstract sealed class Job permits ScriptJob, JoinJob, DiffJob, AncestorsJob, SqlJob {
  Job() {}

  /** Returns {@code logins}, {@code grandparents}, {@code teachers} or {@code scores}. */
  public static ScriptJob named(String name) {
    return new ScriptJob(new JobScript(Script.builtIn(name)), List.of());
  }

  /** Returns the job that a script with a header states. */
  public static ScriptJob script(Path file) {
    return new ScriptJob(
        new JobScript(Script.read(Caller.current().resolve(file), file.toString())),
        List.of(file.toString()));
  }

  public static JoinJob join(String left, String right) {
    return new JoinJob(left, right);
  }

  public static DiffJob diff(String older, String newer) {
    return new DiffJob(older, newer);
  }

  public static AncestorsJob ancestors(String family) {
    return new AncestorsJob(family);
  }

  /** Returns a job that runs any HiveQL files, and whose results are the rows of their queries. */
  public static SqlJob sql(Path... files) {
    return new SqlJob(List.of(files));
  }

  /** Checks the call and looks at the start of each input, without Hive. */
  abstract Program bind(Binder binder);
}

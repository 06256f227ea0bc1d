package io.hivejoin.cli;

import io.hivejoin.engine.Caller;
import io.hivejoin.engine.server.ServerProcess;
import io.hivejoin.job.Hivejoin;
import io.hivejoin.job.Job;
import io.hivejoin.job.Result;
import io.hivejoin.job.RunOptions;
import io.hivejoin.report.TextReport;
import java.io.IOException;

/** A command that runs on Hive: where that is, and how much the user is told. */
abstract class HiveCommand extends Command {
  final RunOptions options = new RunOptions();
  private String url = Caller.current().url();
  private boolean quiet;
  private boolean keepsTable;

  HiveCommand(String name, Console console, String... description) {
    super(name, console, description);
  }

  final void addHiveOptions() {
    option(
        "--url",
        "JDBC_URL",
        "Run on this HiveServer2, not in this process. Default: $HIVEJOIN_URL",
        value -> url = value);
    option(
        "--scratch", "URI", "A folder that both you and that server can write.", options::scratch);
    option(
        "--timeout",
        "DURATION",
        "Cancel the run after this long, as in 90s, 10m or 2h.",
        value -> options.timeout(Quantities.duration(value)));
    flag(
        "--quiet",
        "Print no account and no progress; warnings and errors remain.",
        () -> quiet = true);
    flag("--verbose", "Print Hive's log, and the stack trace of an error.", () -> {});
  }

  /** While our server runs, it has the kept tables. */
  final void useKeptTables() {
    keepsTable = true;
  }

  final Hivejoin connect() {
    if (url.isEmpty() && keepsTable) {
      url = ServerProcess.url().orElse("");
    }
    return url.isEmpty() ? Hivejoin.embedded() : Hivejoin.at(url);
  }

  /** Runs a job, prints its rows if asked to, and then its account. */
  final void runAndShow(Hivejoin hive, Job job, boolean printsRows) throws IOException {
    try (Result result = runWithProgress(hive, job)) {
      if (printsRows) {
        console.show(result);
      }
      if (quiet) {
        result
            .account()
            .warnings()
            .forEach(warning -> console.err().println("hivejoin: warning: " + warning));
      } else {
        console.err().print(TextReport.of(result.account()));
      }
    }
  }

  private Result runWithProgress(Hivejoin hive, Job job) {
    if (quiet || !console.errIsTerminal()) {
      return hive.run(job, options);
    }
    try (ProgressLine progress = new ProgressLine(console.err())) {
      return hive.run(job, options.onProgress(progress::update));
    }
  }
}
